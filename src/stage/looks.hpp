#pragma once

#include "stage/record.hpp"

#include <troupe/stage/actor.hpp>
#include <troupe/stage/light.hpp>

namespace troupe::detail {

/// What an actor shows in place of its character's sprite.
struct Worn {
    Picture picture{};
    TileRef tile{}; // if it is one tile, which may be animated
    Flip flip{};
    Rect area{}; // where the picture goes, from its usual corner; stretched unless this is empty
};

/// The looks of those actors that have their own. They are in no checksum, since a game may draw
/// them from the cosmetic random stream.
class Looks {
public:
    /// Both give the defaults for an actor that has none.
    const Look& look(Slot slot) const { return looks_.value_or_default(slot); }
    const Worn& worn(Slot slot) const { return worn_.value_or_default(slot); }

    /// Both references last until `erase`.
    Look& edit_look(Slot slot, ActorRecord& record) {
        record.set(own_look, true);
        return looks_.edit(slot);
    }
    Worn& edit_worn(Slot slot, ActorRecord& record) {
        record.set(own_look, true);
        return worn_.edit(slot);
    }
    /// Null unless the game has given it one.
    const Light* light(Slot slot) const { return lights_.find(slot); }
    Light& edit_light(Slot slot) { return lights_.edit(slot); }

    /// Copies those of a slot of another stage.
    void adopt(Slot slot, const Looks& from, Slot was) {
        looks_.copy_row(slot, from.looks_, was);
        lights_.copy_row(slot, from.lights_, was);
        worn_.copy_row(slot, from.worn_, was);
    }
    void erase(Slot slot) {
        lights_.erase(slot);
        looks_.erase(slot);
        worn_.erase(slot);
    }

    std::size_t heap_bytes() const {
        return looks_.heap_bytes() + worn_.heap_bytes() + lights_.heap_bytes();
    }

private:
    Column<Look> looks_;
    Column<Worn> worn_;
    Column<Light> lights_;
};

} // namespace troupe::detail
