#include "formats/bmfont/descriptor.hpp"

#include "core/bytes.hpp"
#include "formats/bmfont/bmfont.hpp"
#include "formats/limits.hpp"
#include "text/decimal.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace troupe::formats::bmfont {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view without_lead(std::string_view text) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

Holding holding_of(std::int64_t number) {
    return number >= 0 && number <= 4 ? static_cast<Holding>(number) : Holding::glyph;
}

/// A line of the text form, or an element of the XML.
struct Tag {
    std::string_view name;
    std::vector<std::pair<std::string_view, std::string_view>> values;

    std::optional<std::string_view> find(std::string_view key) const {
        for (const auto& [own, value] : values) {
            if (own == key) return value;
        }
        return {};
    }
    /// Some tools write fractions.
    int number(std::string_view key, std::optional<int> fallback = {}, int divisor = 1) const {
        const auto value = find(key);
        if (!value && fallback) return *fallback;
        if (!value) throw Error(fmt::format("{} has no {}", name, key));
        const auto decimal = detail::Decimal::read(*value);
        if (!decimal)
            throw Error(fmt::format("{} is {}, which is not a number", key, quote(*value)));
        return rounded(decimal->value() / divisor);
    }
};

// Hiero writes unicode=0 with no charset, and means Unicode.
Descriptor::Codes codes_of(const Tag& info) {
    const std::string charset = lower_case(info.find("charset").value_or(""));
    if (info.find("unicode") != "0") return Descriptor::Codes::unicode;
    if (charset == "ansi") return Descriptor::Codes::windows_1252;
    for (const char* name :
         {"arabic", "baltic", "chinesebig5", "easteurope", "gb2312", "greek", "hangul", "hebrew",
          "johab", "mac", "oem", "russian", "shiftjis", "thai", "turkish", "vietnamese"}) {
        if (charset == name) return Descriptor::Codes::other;
    }
    return Descriptor::Codes::unicode;
}

// The counts that a file gives are often wrong, so they are not read.
class TagReader {
public:
    Descriptor font;

    void add(const Tag& tag) {
        if (tag.name == "char") {
            font.characters.push_back(
                {tag.find("id") == "4294967295" ? -1 : tag.number("id"),
                 {tag.number("x"), tag.number("y"), tag.number("width"), tag.number("height")},
                 {tag.number("xoffset", 0), tag.number("yoffset", 0)},
                 tag.number("xadvance", {}, steps_),
                 tag.number("page", 0),
                 tag.number("chnl", 15)});
        } else if (tag.name == "kerning") {
            font.pairs.push_back(
                {tag.number("first"), tag.number("second"), tag.number("amount", {}, steps_)});
        } else if (tag.name == "page") {
            if (tag.find("file").value_or("").empty()) throw Error("page has no file");
            font.pages[tag.number("id", 0)] = *tag.find("file");
        } else if (tag.name == "info") {
            font.codes = codes_of(tag);
            font.outlined = tag.find("outline").value_or("0") != "0";
        } else if (tag.name == "common") {
            font.line_height = tag.number("lineHeight");
            font.base = tag.number("base", font.line_height);
            font.packed = tag.number("packed", 0) != 0;
            font.alpha = holding_of(tag.number("alphaChnl", 0));
            font.colors = {holding_of(tag.number("redChnl", 0)),
                           holding_of(tag.number("greenChnl", 0)),
                           holding_of(tag.number("blueChnl", 0))};
            steps_ = 1 << std::clamp(tag.number("xFpBits", 0), 0, 7);
        }
    }

private:
    int steps_ = 1; // to a pixel, in SnowB's advances and kerning
};

std::string_view take_word(std::string_view& line, std::string_view ends) {
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(ends));
    line.remove_prefix(word.size());
    return word;
}

// Nothing is escaped, so a quote closes a value only before a blank: letter=""" is one.
std::string_view take_quoted(std::string_view& line) {
    std::size_t end = 1;
    const auto closes = [&] {
        return line[end] == '"' &&
               (end + 1 == line.size() || line[end + 1] == ' ' || line[end + 1] == '\t');
    };
    while (end < line.size() && !closes()) ++end;
    const std::string_view value = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return value;
}

void split_line(std::string_view line, Tag& tag) {
    tag.name = take_word(line, blanks);
    tag.values.clear();
    while (!line.empty()) {
        const std::string_view key = take_word(line, "= \t");
        line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
        if (!line.starts_with('=')) continue;
        line.remove_prefix(1);
        const bool is_quoted = line.starts_with('"');
        tag.values.emplace_back(key, is_quoted ? take_quoted(line)
                                               : line.substr(0, line.find_first_of(blanks)));
        if (!is_quoted) line.remove_prefix(tag.values.back().second.size());
    }
}

[[noreturn]] void fail_at(std::string_view text, std::ptrdiff_t offset, std::string_view why) {
    const std::string_view before = text.substr(0, static_cast<std::size_t>(offset));
    throw Error(fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1, why));
}

Descriptor read_lines(std::string_view text) {
    TagReader reader;
    Tag tag;
    for (std::string_view rest = without_lead(text); !rest.empty();) {
        const std::string_view line = take_word(rest, "\r\n");
        try {
            split_line(line, tag);
            reader.add(tag);
        } catch (const Error& error) {
            fail_at(text, line.data() - text.data(), error.what());
        }
    }
    return std::move(reader.font);
}

Descriptor read_elements(std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
    if (!parsed) fail_at(text, parsed.offset, "not valid XML: " + lower_case(parsed.description()));
    TagReader reader;
    Tag tag;
    const auto add = [&](pugi::xml_node element) {
        tag.name = element.name();
        tag.values.clear();
        for (const pugi::xml_attribute each : element.attributes())
            tag.values.emplace_back(each.name(), each.value());
        try {
            reader.add(tag);
        } catch (const Error& error) {
            fail_at(text, element.offset_debug(), error.what());
        }
    };
    for (const pugi::xml_node part : document.document_element()) {
        add(part);
        for (const pugi::xml_node item : part) add(item);
    }
    return std::move(reader.font);
}

// The format numbers its bits from the top, and some tools from the bottom.
void read_block(std::uint64_t type, detail::ByteReader in, Descriptor& font) {
    const auto u8 = [&] { return static_cast<int>(in.fixed(1)); };
    const auto u16 = [&] { return static_cast<int>(in.fixed(2)); };
    const auto i16 = [&] { return int{static_cast<std::int16_t>(in.fixed(2))}; };
    const auto i32 = [&] { return static_cast<std::int32_t>(in.fixed(4)); };
    if (type == 1) {
        in.take(2);
        const bool is_unicode = (u8() & 0x42) != 0;
        const int charset = u8();
        if (!is_unicode)
            font.codes = charset <= 2 ? Descriptor::Codes::windows_1252 : Descriptor::Codes::other;
        in.take(9);
        font.outlined = u8() != 0;
    } else if (type == 2) {
        font.line_height = u16();
        font.base = u16();
        in.take(6);
        font.packed = (u8() & 0x81) != 0;
        font.alpha = holding_of(u8());
        for (Holding& color : font.colors) color = holding_of(u8());
    }
    while (type == 3 && !in.rest().empty() && font.pages.size() <= max_font_pages) {
        const auto id = static_cast<int>(font.pages.size());
        font.pages[id] = in.take(in.rest().find('\0'));
        in.take(1);
    }
    while (type == 4 && !in.rest().empty())
        font.characters.push_back(
            {i32(), {u16(), u16(), u16(), u16()}, {i16(), i16()}, i16(), u8(), u8()});
    while (type == 5 && !in.rest().empty()) font.pairs.push_back({i32(), i32(), i16()});
}

Descriptor read_blocks(std::string_view bytes) {
    detail::ByteReader in(bytes.substr(3));
    if (in.fixed(1) != 3) throw Error("is not version 3 of BMFont's binary form; export it again");
    Descriptor font;
    while (!in.rest().empty()) {
        const std::uint64_t type = in.fixed(1);
        read_block(type, detail::ByteReader(in.take(static_cast<std::size_t>(in.fixed(4)))), font);
    }
    return font;
}

} // namespace

Descriptor read_descriptor(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        throw Error("is UTF-16; save it as UTF-8");
    if (bytes.size() > max_font_bytes) throw Error("is larger than the limit of 64 MiB");
    if (bytes.starts_with("BMF")) return read_blocks(bytes);
    if (bytes.find("lineHeight") == std::string_view::npos || without_lead(bytes).starts_with('{'))
        throw Error("is not a BMFont file in text, XML or binary. A TrueType font needs a size, "
                    "and a picture needs a grid");
    return without_lead(bytes).starts_with('<') ? read_elements(bytes) : read_lines(bytes);
}

} // namespace troupe::formats::bmfont

bool troupe::formats::is_bmfont(std::string_view bytes) {
    const std::string_view text = bmfont::without_lead(bytes);
    const auto holds = [&](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    return bytes.starts_with("BMF\3") ||
           (text.starts_with("info ") && holds("common lineHeight=")) ||
           (text.starts_with('<') && holds("<font") && holds("<common ") && holds("<char "));
}
