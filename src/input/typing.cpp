#include <troupe/input/typing.hpp>

#include "text/graphemes.hpp"

#include <algorithm>

namespace troupe {
namespace {

// So that the Enter after a huge paste is still heard.
constexpr std::size_t room_for_keys = 256;

bool is_edit_key(char byte) {
    return byte >= static_cast<char>(EditKey::backspace) &&
           byte <= static_cast<char>(EditKey::down);
}

// Takes a key, or all the text up to the next one.
std::string_view take_stroke(std::string_view& packed) {
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if(packed, is_edit_key) - packed.begin());
    const std::string_view stroke = packed.substr(0, std::max<std::size_t>(length, 1));
    packed.remove_prefix(stroke.size());
    return stroke;
}

} // namespace

std::vector<Typing::Stroke> Typing::strokes() const {
    std::vector<Stroke> all;
    for (std::string_view rest = packed_; !rest.empty();) {
        const std::string_view stroke = take_stroke(rest);
        all.push_back(is_edit_key(stroke[0]) ? Stroke{.key = static_cast<EditKey>(stroke[0])}
                                             : Stroke{std::string(stroke)});
    }
    return all;
}

std::string Typing::text() const {
    std::string text = packed_;
    std::erase_if(text, is_edit_key);
    return text;
}

bool Typing::pressed(EditKey key) const {
    return packed_.find(static_cast<char>(key)) != std::string::npos;
}

void Typing::add(std::string_view text) {
    if (packed_.size() < max_bytes) packed_ += detail::clean_line(text, max_bytes - packed_.size());
}

void Typing::add(EditKey key) {
    const auto byte = static_cast<char>(key);
    if (is_edit_key(byte) && packed_.size() < max_bytes + room_for_keys) packed_ += byte;
}

void Typing::set_composing(std::string_view text) {
    composing_ = detail::clean_line(text, max_bytes);
}

void Typing::set_packed(std::string_view bytes) {
    packed_.clear();
    while (!bytes.empty()) {
        const std::string_view stroke = take_stroke(bytes);
        is_edit_key(stroke[0]) ? add(static_cast<EditKey>(stroke[0])) : add(stroke);
    }
}

} // namespace troupe
