#include "platform/desktop/sdl_typing.hpp"

#include <memory>

namespace troupe::detail {
namespace {

using SdlText = std::unique_ptr<char, void (*)(void*)>;

bool is_paste(const SDL_Keysym& key) {
    if (key.sym == SDLK_INSERT) return (key.mod & KMOD_SHIFT) != 0;
    // A layout for another script has no V, and uses the key in its place.
    const bool is_v = key.sym == SDLK_v || (key.sym > 127 && key.scancode == SDL_SCANCODE_V);
    return is_v && (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0;
}

} // namespace

void SdlTyping::set_hints() {
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");               // the list of words to choose from
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1"); // or a composition is cut at 31 bytes
}

void SdlTyping::set_field(std::optional<Area> field) {
    if (field == field_) return;
    if (field) {
        const SDL_Rect place{field->x, field->y, field->width, field->height};
        SDL_SetTextInputRect(&place);
        if (!field_) SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
        pressed_since_start_.reset();
        last_key_is_stale_ = false;
    }
    field_ = field;
}

void SdlTyping::handle_key(const SDL_KeyboardEvent& key, InputCollector& input) {
    if (!input.keyboard_request()) return;
    const SDL_Keysym& symbol = key.keysym;
    const bool down = key.state == SDL_PRESSED;
    if (down && key.repeat == 0) pressed_since_start_.set(symbol.scancode);
    last_key_is_stale_ = down && !pressed_since_start_.test(symbol.scancode);
    if (!down || last_key_is_stale_) return;

    const int player = input.keyboard_request()->player;
    if (is_paste(symbol)) {
        const SdlText text(SDL_GetClipboardText(), SDL_free);
        if (text) input.type(text.get(), player);
        return;
    }
    // By its meaning, since a layout may have Backspace on another key.
    const SDL_Scancode usual = SDL_GetScancodeFromKey(symbol.sym);
    if (usual > 255 || (symbol.mod & KMOD_ALT) != 0) return;
    const bool with_shift = (symbol.mod & KMOD_SHIFT) != 0;
    if (const auto edit = InputCollector::edit_key_of(static_cast<Key>(usual), with_shift))
        input.type(*edit, player);
}

void SdlTyping::handle_text(const SDL_Event& event, InputCollector& input) const {
    const SdlText long_text(event.type == SDL_TEXTEDITING_EXT ? event.editExt.text : nullptr,
                            SDL_free);
    if (!input.keyboard_request()) return;
    const int player = input.keyboard_request()->player;
    if (event.type != SDL_TEXTINPUT) {
        input.compose(long_text ? long_text.get() : event.edit.text, player);
    } else if (!last_key_is_stale_) {
        input.type(event.text.text, player);
    }
}

} // namespace troupe::detail
