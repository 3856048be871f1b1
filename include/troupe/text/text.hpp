#pragma once

#include <troupe/core/fields.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A named stretch of a text: what `[wave size=2]` and `[/wave]` enclose.
struct TextSpan {
    struct Property {
        std::string name;
        std::string value;

        bool operator==(const Property&) const = default;

        TROUPE_FIELDS(name, value)
    };

    std::string name{};
    /// In bytes of the plain text. They are equal for a marker such as `[pause/]`.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// `[color=gold]` has one, which is called "color".
    std::vector<Property> properties{};
    /// How many of the spans after it open inside it. A marker at its very end may or may not.
    std::size_t inner = 0;

    std::string_view text(std::string_view property, std::string_view fallback = {}) const;
    /// Refuses a value that is not a number.
    double number(std::string_view property, double fallback = 0) const;

    bool operator==(const TextSpan&) const = default;

    TROUPE_FIELDS(name, begin, end, properties, inner)
};

/// UTF-8 characters, and the spans that lie over them. A string converts to one as it is, whatever
/// brackets it holds: only `markup` reads those.
class Text {
public:
    Text() = default;
    Text(std::string plain) : plain_(std::move(plain)) {}
    Text(std::string_view plain) : plain_(plain) {}
    Text(const char* plain) : plain_(plain) {}
    /// The spans are in the order of their beginnings.
    Text(std::string plain, std::vector<TextSpan> spans)
        : plain_(std::move(plain)), spans_(std::move(spans)) {}

    const std::string& plain() const { return plain_; }
    /// In the order in which they open. They may overlap.
    const std::vector<TextSpan>& spans() const { return spans_; }
    /// The first of that name, or null.
    const TextSpan* find(std::string_view name) const;
    bool empty() const { return plain_.empty() && spans_.empty(); }

    /// Those bytes, with the spans cut down to them.
    Text part(std::size_t begin, std::size_t end = std::string::npos) const;
    Text& operator+=(const Text& more);
    friend Text operator+(Text text, const Text& more) {
        text += more;
        return text;
    }

    bool operator==(const Text&) const = default;

private:
    std::string plain_;
    std::vector<TextSpan> spans_;

    TROUPE_FIELDS(plain_, spans_)
};

} // namespace troupe
