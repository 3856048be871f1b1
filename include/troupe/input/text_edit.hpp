#pragma once

#include <troupe/input/typing.hpp>

namespace troupe {

/// A line of text with a caret: the state of a text field. It counts, moves and deletes by whole
/// characters, so a letter keeps its accents and an emoji its parts.
///
///     ctx.ask_for_text(field);
///     if (name.apply(ctx.input().typing()) == EditKey::enter) greet(name.text());
class TextEdit {
public:
    TextEdit() = default;
    /// `max_length` is in characters, from 1 to 10,000.
    explicit TextEdit(int max_length, std::string_view text = "");

    /// Stops at the first key that leaves a field, such as Enter or Tab, and gives that key.
    std::optional<EditKey> apply(const Typing& typing);
    /// At the caret, as much as fits, cleaned as `Typing::add` does. An on-screen keyboard needs
    /// only this and `press`.
    void insert(std::string_view text);
    /// A key that leaves a field does nothing here.
    void press(EditKey key);

    const std::string& text() const { return text_; }
    /// As much as fits, with the caret at its end.
    void set_text(std::string_view text);
    /// In characters.
    int length() const;
    int max_length() const { return max_length_; }

    /// In bytes of `text`.
    std::size_t caret() const { return caret_; }
    /// From inside a character, it goes to that one's end.
    void set_caret(std::size_t at);
    std::string_view before_caret() const { return std::string_view(text_).substr(0, caret_); }
    std::string_view after_caret() const { return std::string_view(text_).substr(caret_); }
    /// As of the last `apply`. It is drawn between those two.
    const std::string& composing() const { return composing_; }

    bool operator==(const TextEdit&) const = default;

private:
    void place_caret(std::size_t at);

    std::string text_;
    std::string composing_;
    std::uint32_t caret_ = 0;
    int max_length_ = 256;
    bool overflowed_ = false; // the last letter did not fit, so its accents must not either

    TROUPE_FIELDS(text_, composing_, caret_, max_length_, overflowed_)
};

} // namespace troupe
