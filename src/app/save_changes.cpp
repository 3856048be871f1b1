#include "app/save_changes.hpp"

#include "app/save_file.hpp"

#include <troupe/context/preferences.hpp>

#include <algorithm>
#include <bit>

namespace troupe::detail {
namespace {

constexpr Envelope changes_envelope{"TROUPCHG", "list of changes", 1};

bool holds(const Saves& saves, const std::string& key, const Saves::Stored& value) {
    const Saves::Stored* found = saves.all().value_of(key);
    if (found == nullptr) return false;
    // By their bits, since a NaN differs from itself.
    const auto* real = std::get_if<double>(&value);
    const auto* held = std::get_if<double>(found);
    if (real == nullptr || held == nullptr) return *found == value;
    return std::bit_cast<std::uint64_t>(*real) == std::bit_cast<std::uint64_t>(*held);
}

} // namespace

void SaveChanges::add(const Saves& before, const Saves& after) {
    if (before.digest() == after.digest()) return;
    after.all().for_each_change(before.all(), [&](const std::string& key, const auto* value) {
        if (value == nullptr) {
            values_[key].reset();
        } else if (!holds(before, key, *value)) {
            values_[key] = *value;
        }
    });
}

void SaveChanges::add(const SaveChanges& later) {
    for (const auto& [key, value] : later.values_) values_[key] = value;
}

SaveChanges SaveChanges::take_preferences() {
    SaveChanges taken;
    for (const auto& entry : values_) {
        if (Preferences::is_key(entry.first)) taken.values_.insert(entry);
    }
    for (const auto& [key, value] : taken.values_) values_.erase(key);
    return taken;
}

Saves SaveChanges::applied_to(Saves saves) const {
    // All go first, so that the limit binds only on the result.
    for (const auto& [key, value] : values_) saves.erase(key);
    for (const auto& [key, value] : values_) {
        if (value) saves.put(key, *value);
    }
    return saves;
}

std::string SaveChanges::encode() const {
    ByteWriter out;
    write_saves(out, applied_to({}));
    for (const auto& [key, value] : values_) {
        if (!value) out.text(key);
    }
    return changes_envelope.seal(out.bytes);
}

SaveChanges SaveChanges::decode(std::string_view bytes) {
    ByteReader file(bytes);
    ByteReader in(changes_envelope.open(file));
    SaveChanges changes;
    changes.add({}, read_saves(in));
    while (!in.rest().empty()) changes.values_[std::string(in.text())].reset();
    return changes;
}

bool includes(const Saves& saves, const Saves& part) {
    return std::ranges::all_of(
        part.all(), [&](const auto& entry) { return holds(saves, entry.first, entry.second); });
}

} // namespace troupe::detail
