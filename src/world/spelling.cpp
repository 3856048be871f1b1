#include "world/spelling.hpp"

#include "core/notes.hpp"

#include <troupe/core/names.hpp>

namespace troupe::detail {
namespace {

// "key1" and "key2", or "ball" and "wall", are two words and no slip.
bool is_another_word(std::string_view name, std::string_view other) {
    std::string a = lower_case(name);
    std::string b = lower_case(other);
    if (a == b) return false;
    if (std::max(a.size(), b.size()) < 3 || a.substr(1) == b.substr(1)) return true;
    for (std::string* word : {&a, &b})
        std::erase_if(*word, [](char c) { return c >= '0' && c <= '9'; });
    return a == b;
}

void note_if_misspelt(std::string_view name, std::vector<std::string> real, const Tiles& tiles) {
    if (name.empty() || tiles.names().contains(name)) return;
    real.insert(real.end(), tiles.names().begin(), tiles.names().end());
    std::erase_if(real, [&](const std::string& other) {
        return other.empty() || is_another_word(name, other);
    });
    if (const auto meant = near_miss(name, real))
        note_once("nothing has the tag " + quote(name) + "; did you mean " + quote(*meant) + "?");
}

} // namespace

void TagSpelling::check_name(std::string_view name, const FlagNames& names, const Tiles& tiles) {
    if (!notes_wanted()) return;
    const std::size_t known = names.names().size() + tiles.names().size();
    if (std::exchange(names_known_, known) != known || checked_names_.size() > 1024)
        checked_names_.clear();
    if (checked_names_.contains(name)) return;
    checked_names_.emplace(name);
    note_if_misspelt(name, names.names(), tiles);
}

void TagSpelling::check_bits(const FlagNames& names, const Tiles& tiles) {
    real_ |= tiles.tags();
    const std::pair now{names.names().size(), real_};
    if (std::exchange(checked_bits_, now) == now || !notes_wanted()) return;
    if (!first_sight(Hasher().add(names.names(), real_, tiles.names().size()).value())) return;
    for (const std::string& name : names.names_of(~real_.bits))
        note_if_misspelt(name, names.names_of(real_.bits), tiles);
}

} // namespace troupe::detail
