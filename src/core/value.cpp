// Showing and comparing values.
#include <troupe/core/value.hpp>

#include "core/field_names.hpp"

#include <troupe/core/names.hpp>

#include <cxxabi.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <map>
#include <memory>

namespace troupe {
namespace {

using enum ValueKind;

constexpr std::size_t longest_text = 60;

/// Gives each part of one value its piece of a path: `.gold`, `[12]` or `["door"]`.
class Labels {
public:
    explicit Labels(Value whole)
        : kind_(whole.kind()), names_(detail::split_field_names(whole.field_names())) {}

    std::string of(const Value::Part& part) const {
        if (kind_ == optional) return "";
        if (kind_ == record) return "." + std::string(names_[part.index]);
        return "[" + (part.key != nullptr ? to_text(*part.key) : std::to_string(part.index)) + "]";
    }

private:
    ValueKind kind_;
    std::vector<std::string_view> names_;
};

std::string scalar_text(Value value) {
    const Value::Scalar scalar = value.scalar();
    if (value.kind() == flag) return scalar.bits != 0 ? "true" : "false";
    if (value.kind() == text) return quote(scalar.text);
    if (value.kind() == integer) {
        return scalar.negative ? std::to_string(static_cast<std::int64_t>(scalar.bits))
                               : std::to_string(scalar.bits);
    }
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), scalar.real).ptr};
}

// It stops adding once it is past that length.
void append_text(std::string& out, Value value, std::size_t length) {
    const ValueKind kind = value.kind();
    if (kind == opaque || kind == unseen) {
        out += name_of(value.type());
        return;
    }
    if (!detail::has_parts(kind)) {
        out += scalar_text(value);
        return;
    }
    const std::size_t start = out.size();
    const Labels labels(value);
    if (kind != optional) out += kind == list ? "[" : "{";
    value.for_each_part([&](const Value::Part& part) {
        if (out.size() > length) return;
        if (part.index > 0) out += ", ";
        if (kind == record) out += labels.of(part).substr(1) + ": ";
        if (part.key != nullptr) out += to_text(*part.key) + ": ";
        append_text(out, part.value, length);
    });
    if (kind != optional) out += kind == list ? "]" : "}";
    if (out.size() == start) out += "nothing";
}

std::string cut_to(std::string line, std::size_t length) {
    if (line.size() <= length) return line;
    std::size_t end = std::max<std::size_t>(length, 3) - 3;
    while (end > 0 && (line[end] & 0xc0) == 0x80) --end; // not inside a UTF-8 character
    return line.substr(0, end) + "...";
}

std::uint64_t checksum_of(Value value) { return Hasher().add(value).value(); }

// What pairs a part with its counterpart in another value.
std::uint64_t identity_of(const Value::Part& part) {
    return part.key != nullptr ? checksum_of(*part.key) : part.index;
}

std::map<std::uint64_t, std::uint64_t> checksums_of_parts(Value value) {
    std::map<std::uint64_t, std::uint64_t> checksums;
    value.for_each_part(
        [&](const Value::Part& part) { checksums[identity_of(part)] = checksum_of(part.value); });
    return checksums;
}

std::string explain(Value a, Value b, const std::string& path);

std::optional<std::string> explain_by_parts(Value a, Value b, const std::string& path) {
    const Labels labels(a);
    std::optional<std::string> found;
    auto others = checksums_of_parts(b);
    a.for_each_part([&](const Value::Part& part) {
        if (found) return;
        const auto other = others.extract(identity_of(part));
        if (!other) found = path + labels.of(part) + ": " + to_text(part.value) + " and nothing";
        if (!other || other.mapped() == checksum_of(part.value)) return;
        b.for_each_part([&](const Value::Part& twin) {
            if (identity_of(twin) == other.key())
                found = explain(part.value, twin.value, path + labels.of(part));
        });
    });
    b.for_each_part([&](const Value::Part& part) {
        if (!found && others.contains(identity_of(part)))
            found = path + labels.of(part) + ": nothing and " + to_text(part.value);
    });
    return found;
}

std::string explain(Value a, Value b, const std::string& path) {
    if (a.type() == b.type()) {
        if (const auto found = explain_by_parts(a, b, path)) return *found;
        if (a.kind() == opaque || a.kind() == record)
            return path + ": what " + name_of(a.type()) + "::hash adds differs";
    }
    return path + ": " + to_text(a) + " and " + to_text(b);
}

// False if that takes more lines than there is room for.
bool add_outline(std::vector<std::string>& out, Value value, std::size_t indent, int depth,
                 std::size_t lines, std::size_t width) {
    const Labels labels(value);
    bool fits = true;
    value.for_each_part([&](const Value::Part& part) {
        fits = fits && out.size() < lines;
        if (!fits) return;
        if (value.kind() == optional) {
            fits = add_outline(out, part.value, indent, depth, lines, width);
            return;
        }
        const std::string label = labels.of(part).substr(value.kind() == record ? 1 : 0);
        std::string line = std::string(indent, ' ') + label + ": ";
        append_text(line, part.value, width);
        const bool opens = line.size() > width && depth > 0 && detail::has_parts(part.value.kind());
        out.push_back(cut_to(opens ? line.substr(0, indent + label.size()) : line, width));
        if (opens) fits = add_outline(out, part.value, indent + 1, depth - 1, lines, width);
    });
    return fits;
}

} // namespace

std::string name_of(const std::type_info& type) {
    const std::unique_ptr<char, void (*)(void*)> plain(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    std::string name = plain ? plain.get() : type.name();
    for (const std::string_view noise : {"(anonymous namespace)::", "troupe::", "detail::"}) {
        for (std::size_t at = 0; (at = name.find(noise)) != std::string::npos;)
            name.erase(at, noise.size());
    }
    return name;
}

std::string to_text(Value value) {
    std::string line;
    append_text(line, value, longest_text);
    return cut_to(line, longest_text);
}

std::optional<std::string> first_difference(Value a, Value b, const std::string& root) {
    if (checksum_of(a) == checksum_of(b)) return {};
    return explain(a, b, root);
}

std::vector<std::string> outline(Value value, std::size_t lines, std::size_t width) {
    if (!detail::has_parts(value.kind())) return {cut_to(to_text(value), width)};
    std::vector<std::string> shown;
    for (int depth = 0; depth < 4; ++depth) {
        std::vector<std::string> deeper;
        const bool fits = add_outline(deeper, value, 0, depth, lines, width);
        if (fits || depth == 0) shown = std::move(deeper);
        if (!fits) break;
    }
    return shown;
}

} // namespace troupe
