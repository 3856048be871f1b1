#include "formats/po/charset.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <iconv.h>

#include <algorithm>
#include <cstdint>

namespace troupe::formats {

Charset::Charset(std::string_view name) {
    const std::string lower = lower_case(name);
    const auto is = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, lower) > 0;
    };
    if (is({"", "utf-8", "utf8", "ascii", "us-ascii"})) return;
    iconv_t converter = iconv_open("UTF-8", std::string(name).c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return;
    converter_.reset(converter, iconv_close);
    // The header has been read as ASCII, so it cannot be in UTF-16 or the like, whatever it says.
    if (converted("msgid \"\"\n") != "msgid \"\"\n") {
        converter_.reset();
        return;
    }
    name_ = name;
    has_single_kana_ = is({"shift_jis", "shift-jis", "sjis", "cp932", "windows-31j"});
    has_pairs_ = has_single_kana_ ||
                 is({"big5", "big5-hkscs", "gbk", "gb18030", "cp936", "cp949", "cp950", "johab"});
}

bool Charset::is_lead_byte(char byte) const {
    const auto value = static_cast<unsigned char>(byte);
    return has_pairs_ && value > 0x80 && !(has_single_kana_ && value >= 0xa0 && value <= 0xdf);
}

bool Charset::convert_to_utf8(std::string& text) const {
    if (!converter_) return valid_utf8_length(text) == text.size();
    if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return true;
    const auto result = converted(text);
    if (result) text = *result;
    return result.has_value();
}

std::optional<std::string> Charset::converted(std::string text) const {
    std::string result(4 * text.size() + 8, '\0');
    char* from = text.data();
    char* to = result.data();
    std::size_t left = text.size();
    std::size_t room = result.size();
    iconv(converter_.get(), &from, &left, &to, &room);
    iconv(converter_.get(), nullptr, nullptr, &to, &room); // a letter may wait for its accent
    result.resize(result.size() - room);
    if (left > 0 || valid_utf8_length(result) < result.size()) return {};
    return result;
}

} // namespace troupe::formats
