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
    if (menu_.button(ctx, "Back") || menu_.cancelled()) scenes(ctx).pop();
}

} // namespace troupe
