#include <troupe/input/text_edit.hpp>

#include "text/graphemes.hpp"

#include <troupe/core/error.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>

namespace troupe {
namespace {

// The longest emoji has 35. With no limit, accents could be piled on one letter for ever.
constexpr std::size_t max_character_bytes = 64;

} // namespace

TextEdit::TextEdit(int max_length, std::string_view text) : max_length_(max_length) {
    if (max_length < 1 || max_length > 10'000)
        throw Error("TextEdit: the maximum length is from 1 to 10,000 characters");
    set_text(text);
}

std::optional<EditKey> TextEdit::apply(const Typing& typing) {
    composing_.clear();
    for (const auto& [text, key] : typing.strokes()) {
        if (key && *key >= EditKey::enter) return key;
        key ? press(*key) : insert(text);
    }
    composing_ = typing.composing();
    return {};
}

void TextEdit::insert(std::string_view text) {
    int room = max_length_ - length();
    const std::string line =
        detail::clean_line(text, static_cast<std::size_t>(room + 1) * max_character_bytes);
    const std::string after(after_caret());
    text_.resize(caret_);
    std::size_t last_start = detail::previous_boundary(text_, text_.size());
    for (std::string_view rest = line; !rest.empty();) {
        const std::string_view from = rest;
        const char32_t code = take_character(rest);
        const std::string_view bytes = from.substr(0, from.size() - rest.size());
        if (detail::joins_last(std::string_view(text_).substr(last_start), code)) {
            if (!overflowed_ && text_.size() - last_start + bytes.size() <= max_character_bytes)
                text_ += bytes;
        } else if (!detail::needs_base(code)) {
            overflowed_ = room <= 0;
            if (overflowed_) break;
            --room;
            last_start = text_.size();
            text_ += bytes;
        }
    }
    const std::size_t end = text_.size();
    text_ += after;
    place_caret(end);
}

void TextEdit::press(EditKey key) {
    const std::size_t previous = detail::previous_boundary(text_, caret_);
    const std::size_t next = detail::next_boundary(text_, caret_);
    switch (key) {
    case EditKey::backspace: text_.erase(previous, caret_ - previous); return set_caret(previous);
    case EditKey::del: text_.erase(caret_, next - caret_); return set_caret(caret_);
    case EditKey::left: return set_caret(previous);
    case EditKey::right: return set_caret(next);
    case EditKey::home: return set_caret(0);
    case EditKey::end: return set_caret(text_.size());
    default: break;
    }
}

void TextEdit::set_text(std::string_view text) {
    const std::string kept(text); // it may be a view of this one's own
    text_.clear();
    set_caret(0);
    insert(kept);
    overflowed_ = false;
}

int TextEdit::length() const {
    int count = 0;
    // Without what is behind, or each flag in a row of them would count all those before it.
    for (std::string_view rest = text_; !rest.empty(); ++count)
        rest.remove_prefix(detail::next_boundary(rest, 0));
    return count;
}

void TextEdit::set_caret(std::size_t at) {
    overflowed_ = false;
    place_caret(at);
}

void TextEdit::place_caret(std::size_t at) {
    if (!detail::is_boundary(text_, at)) at = detail::next_boundary(text_, at);
    caret_ = static_cast<std::uint32_t>(std::min(at, text_.size()));
}

} // namespace troupe
