#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::formats {

/// The character set that a .po file declares.
class Charset {
public:
    /// No name, ASCII and a name that there is not, such as a template's "CHARSET", mean UTF-8.
    explicit Charset(std::string_view name = {});

    /// Whether the next byte belongs to that one's character, though it may look like a backslash.
    bool is_lead_byte(char byte) const;
    /// False, with the text left as it was, if that is not in this set.
    bool convert_to_utf8(std::string& text) const;
    bool is_utf8() const { return !converter_; }
    const std::string& name() const { return name_; }

private:
    std::optional<std::string> converted(std::string text) const;

    std::string name_ = "UTF-8";
    std::shared_ptr<void> converter_; // null for UTF-8
    bool has_pairs_ = false;
    bool has_single_kana_ = false;
};

} // namespace troupe::formats
