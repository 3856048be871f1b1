#pragma once

#include <troupe/core/geometry.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A key that types no text. Those from `enter` on leave a field. Their numbers are in recordings.
enum class EditKey : std::uint8_t {
    backspace = 1,
    del,
    left,
    right,
    home,
    end,
    enter,
    escape,
    tab,
    /// Shift with Tab.
    back_tab,
    up,
    down,
};

/// A player who is to type, and where on the canvas.
struct TextRequest {
    int player = 0;
    Area field{};

    bool operator==(const TextRequest&) const = default;
};

/// What one player has typed since the tick before. Its text is always valid UTF-8, with no control
/// characters.
class Typing {
public:
    /// Text past this in one tick is dropped.
    static constexpr std::size_t max_bytes = 4096;

    /// Either some text or a key.
    struct Stroke {
        std::string text{};
        std::optional<EditKey> key{};

        bool operator==(const Stroke&) const = default;
    };

    /// In the order they came. A held key repeats.
    std::vector<Stroke> strokes() const;
    /// All the text, without the keys.
    std::string text() const;
    bool pressed(EditKey key) const;
    /// What an input method is putting together. It is not typed yet: show it at the caret.
    const std::string& composing() const { return composing_; }

    /// Line ends and tabs within the text become a space. Other control characters are dropped, as
    /// are bytes that are not UTF-8.
    void add(std::string_view text);
    void add(EditKey key);
    void set_composing(std::string_view text);

    /// The text with a byte for each key, as a recording has it.
    const std::string& packed() const { return packed_; }
    /// In place of the strokes. The bytes need not be trusted.
    void set_packed(std::string_view bytes);

    bool operator==(const Typing&) const = default;

private:
    std::string packed_;
    std::string composing_;

    TROUPE_FIELDS(packed_, composing_)
};

} // namespace troupe
