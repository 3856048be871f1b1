#include "ui/interface/screen_keyboard.hpp"

#include "ui/interface/state.hpp"

#include <troupe/text/utf8.hpp>

#include <array>

namespace troupe::detail::gui {
namespace {

constexpr int keyboard_columns = 12;

/// Each has 36 keys, so that nothing moves when the page is turned.
struct KeyboardPage {
    std::string_view name;
    std::u32string_view small;
    std::u32string_view capital;
};

constexpr auto keyboard_pages = std::to_array<KeyboardPage>({
    {"abc", U"abcdefghijklmnopqrstuvwxyz0123456789", U"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"},
    {"àéö", U"àáâãäåæçèéêëìíîïðñòóôõöøœßþùúûüýÿğıš", U"ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØŒßÞÙÚÛÜÝŸĞİŠ"},
    {"ąčł", U"āăąćčďđēėęěģīįķĺļľłńņňőŕřśşţťūůűųźżž", U"ĀĂĄĆČĎĐĒĖĘĚĢĪĮĶĹĻĽŁŃŅŇŐŔŘŚŞŢŤŪŮŰŲŹŻŽ"},
    {"абв", U"абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїє", U"АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЇЄ"},
    {"?!#", U".,-'!?:;_\"()/+=*#@&%$<>¡¿ґўђјљњћџѓќѕ", U".,-'!?:;_\"()/+=*#@&%$<>¡¿ҐЎЂЈЉЊЋЏЃЌЅ"},
});

const KeyboardPage& keyboard_page(int index) {
    return keyboard_pages.at(static_cast<std::size_t>(index));
}

bool can_show(const Theme& theme, char32_t character) {
    return theme.font == nullptr || theme.font->has(character);
}

} // namespace

ScreenKeyboard::ScreenKeyboard(const Context& ctx, const Theme& theme, int player,
                               const TextEdit& edit)
    : interface_({.theme = theme, .window = {.anchor = {0.5, 1}}, .player = player}),
      shifted_(edit.text().empty()) {
    // It opens in the script of what has been typed, or else in that of the player's language.
    const Text own_word = ctx.tr("Done");
    std::string_view text = edit.text().empty() ? own_word.plain() : edit.text();
    const char32_t last = text.empty() ? U'a' : take_last_character(text);
    if (last >= U'Ѐ' && last <= U'ӿ') page_ = 3;
}

int ScreenKeyboard::page_after(const Theme& theme, int way) const {
    int page = page_;
    do {
        page = floor_mod(page + way, static_cast<int>(keyboard_pages.size()));
    } while (page != 0 && !can_show(theme, keyboard_page(page).small.front()));
    return page;
}

std::optional<EditKey> ScreenKeyboard::tick(Context& ctx, TextEdit& edit) {
    Ui ui = interface_.begin(ctx);
    InterfaceState& state = InterfaceState::of(interface_);
    const Theme& theme = state.def().theme;
    const Request request = state.request();
    if (request.tab != 0) page_ = page_after(theme, request.tab);
    if (request.action) edit.press(EditKey::backspace);
    const auto key = [&](const Text& label, const WidgetDef& def = {}) {
        return ui.button(label, def) && !request.start;
    };

    state.add_text_preview(ctx, edit);
    ui.grid(keyboard_columns,
            [&] {
                const KeyboardPage& page = keyboard_page(page_);
                for (const char32_t character : shifted_ ? page.capital : page.small) {
                    const WidgetDef def{.disabled = !can_show(theme, character),
                                        .size = {theme.line_height(), 0}};
                    if (!key(to_utf8(character), def)) continue;
                    edit.insert(to_utf8(character));
                    shifted_ = false;
                }
            },
            {.gap = 1});
    bool done = request.start;
    ui.row(
        [&] {
            if (key("Aa")) shifted_ = !shifted_;
            if (key(keyboard_page(page_after(theme, 1)).name,
                    {.size = {2 * theme.line_height() + 2, 0}}))
                page_ = page_after(theme, 1);
            if (key(ctx.tr("Space"), {.grow = true})) edit.insert(" ");
            if (key("←", {.size = {theme.line_height() + 4, 0}})) edit.press(EditKey::backspace);
            done = key(ctx.tr("Done")) || done;
        },
        {.gap = 1});
    if (done) return EditKey::enter;
    return ui.cancelled() ? std::optional(EditKey::escape) : std::nullopt;
}

} // namespace troupe::detail::gui
