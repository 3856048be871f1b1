#include <troupe/ui/options.hpp>

#include <troupe/ui/scenes.hpp>

namespace troupe {

void Options::tick(Context& ctx) {
    menu_.begin(ctx);
    Volumes volumes = ctx.volumes();
    if (menu_.slider(ctx, "Music", volumes.music)) ctx.set_volumes(volumes);
    if (menu_.slider(ctx, "Sounds", volumes.effects)) ctx.set_volumes(volumes);
    for (const auto& [label, action, player] : rows_) menu_.binding(ctx, label, action, player);
    if (!rows_.empty() && menu_.button(ctx, "Reset controls")) ctx.reset_controls();
    if (bool on = ctx.full_screen(); menu_.toggle(ctx, "Full screen", on)) ctx.set_full_screen(on);
    if (bool fitted = ctx.scaling() == Scaling::fitted;
        menu_.toggle(ctx, "Scaling", fitted, "Fit the window", "Whole pixels"))
        ctx.set_scaling(fitted ? Scaling::fitted : Scaling::whole);
    if (bool on = ctx.vsync(); menu_.toggle(ctx, "Vsync", on)) ctx.set_vsync(on);
    if (menu_.button(ctx, "Back") || menu_.cancelled()) scenes(ctx).pop();
}

} // namespace troupe
