#pragma once

#include <troupe/context/saves.hpp>

#include <map>
#include <optional>

namespace troupe::detail {

/// The keys that a run has set or erased. Only these are written, so that it leaves alone what
/// another copy of the game has saved meanwhile.
class SaveChanges {
public:
    bool empty() const { return values_.empty(); }
    /// Adds all that differs.
    void add(const Saves& before, const Saves& after);
    void add(const SaveChanges& later);
    /// Takes out those that are to preferences.
    SaveChanges take_preferences();
    Saves applied_to(Saves saves) const;

    std::string encode() const;
    static SaveChanges decode(std::string_view bytes);

private:
    std::map<std::string, std::optional<Saves::Stored>> values_; // empty where erased
};

/// Whether `saves` has each key of `part`, with the same value.
bool includes(const Saves& saves, const Saves& part);

} // namespace troupe::detail
