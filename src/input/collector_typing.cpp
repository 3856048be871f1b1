#include <troupe/input/collector.hpp>

#include <algorithm>
#include <iterator>

namespace troupe {

void InputCollector::set_text_requests(std::span<const TextRequest> requests) {
    keyboard_request_.reset();
    for (const TextRequest& request : requests) {
        // A later player who picks letters with a pad must not stop the first one's keys.
        if (frame_of(request.player).uses_pad && request.player != 0) continue;
        if (!keyboard_request_ || request.player < keyboard_request_->player)
            keyboard_request_ = request;
    }
    for (int player = 0; player < std::ssize(seats_); ++player) {
        seat(player).may_type = std::ranges::count(requests, player, &TextRequest::player) > 0;
        if (!seat(player).may_type) frame_of(player).typing = {};
    }
    if (!keyboard_request_) return;
    const auto is_key = [](Source source) { return source.device == Source::Device::keyboard; };
    std::ranges::copy_if(down_, std::back_inserter(muted_), is_key);
    if (std::erase_if(down_, is_key) > 0) refresh();
}

Typing* InputCollector::typing_of(int player) {
    return seat(player).may_type ? &frame_of(player).typing : nullptr;
}

// After a touch, the keyboard is most likely the one on the screen.
void InputCollector::note_typing(int player) {
    if (!devices_.last_used_touch(player)) use_device(Source::Device::keyboard, player);
}

void InputCollector::type(std::string_view text, int player) {
    Typing* typing = typing_of(player);
    if (typing == nullptr) return;
    typing->add(text);
    typing->set_composing({});
    note_typing(player);
}

void InputCollector::type(EditKey key, int player) {
    Typing* typing = typing_of(player);
    // An input method has the keys while it composes: its Enter picks a word.
    if (typing == nullptr || !typing->composing().empty()) return;
    typing->add(key);
    note_typing(player);
}

void InputCollector::compose(std::string_view text, int player) {
    if (Typing* typing = typing_of(player)) typing->set_composing(text);
}

std::optional<EditKey> InputCollector::edit_key_of(Key key, bool with_shift) {
    switch (key) {
    case Key::backspace: return EditKey::backspace;
    case Key::del: return EditKey::del;
    case Key::left: return EditKey::left;
    case Key::right: return EditKey::right;
    case Key::home: return EditKey::home;
    case Key::end: return EditKey::end;
    case Key::enter:
    case Key::keypad_enter: return EditKey::enter;
    case Key::escape: return EditKey::escape;
    case Key::tab: return with_shift ? EditKey::back_tab : EditKey::tab;
    case Key::up: return EditKey::up;
    case Key::down: return EditKey::down;
    default: return {};
    }
}

} // namespace troupe
