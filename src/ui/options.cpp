#include <troupe/ui/options.hpp>

#include "ui/interface/state.hpp"

#include <troupe/ui/scenes.hpp>

namespace troupe {
namespace {

// It is the first row, for the sake of a player who cannot read the others.
void add_language_row(Context& ctx, Ui& ui, const Theme& theme) {
    const std::vector<Language> languages = ctx.languages();
    if (languages.size() < 2) return;
    const Font& font = theme.font != nullptr ? *theme.font : built_in_font();
    std::vector<Text> names;
    int chosen = 0;
    for (const auto& [tag, name] : languages) {
        if (tag == ctx.language()) chosen = static_cast<int>(names.size());
        names.emplace_back(missing_glyphs(name, font).empty() ? name : tag);
    }
    if (ui.choice(ctx.tr("Language"), chosen, names))
        ctx.set_language(languages[static_cast<std::size_t>(chosen)].tag);
}

// A label is plain text, so one with signs of markup is no pattern to look up.
Text translated_label(const Context& ctx, const std::string& label) {
    return label.find_first_of("[{\\") == std::string::npos ? ctx.tr(label) : Text(label);
}

} // namespace

void Options::tick(Context& ctx) {
    Ui ui = menu_.begin(ctx, ctx.tr("Options"));
    add_language_row(ctx, ui, detail::gui::InterfaceState::of(menu_.widgets()).def().theme);
    Volumes volumes = ctx.volumes();
    if (menu_.slider(ctx, ctx.tr("Music"), volumes.music)) ctx.set_volumes(volumes);
    if (menu_.slider(ctx, ctx.tr("Sounds"), volumes.effects)) ctx.set_volumes(volumes);
    for (const auto& [label, action, player] : rows_)
        menu_.binding(ctx, translated_label(ctx, label), action, player);
    if (!rows_.empty() && menu_.button(ctx, ctx.tr("Reset controls"))) ctx.reset_controls();
    if (bool on = ctx.full_screen(); menu_.toggle(ctx, ctx.tr("Full screen"), on))
        ctx.set_full_screen(on);
    if (bool fitted = ctx.scaling() == Scaling::fitted; menu_.toggle(
            ctx, ctx.tr("Scaling"), fitted, ctx.tr("Fit the window"), ctx.tr("Whole pixels")))
        ctx.set_scaling(fitted ? Scaling::fitted : Scaling::whole);
    if (bool on = ctx.vsync(); menu_.toggle(ctx, ctx.tr("Vsync"), on)) ctx.set_vsync(on);
    if (menu_.button(ctx, ctx.tr("Back")) || menu_.cancelled()) scenes(ctx).pop();
}

} // namespace troupe
