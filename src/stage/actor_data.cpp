#include "stage/actor_data.hpp"

#include <algorithm>

namespace troupe::detail {

ActorData::OwnedColumn& ActorData::OwnedColumn::operator=(const OwnedColumn& other) {
    if (this == &other) return *this;
    const bool same = column_ && column_->type() == other->type();
    if (!same || !column_->assign(*other.column_)) column_ = other->copy();
    return *this;
}

const void* ActorData::find(Slot slot, const std::type_info& type) const {
    if (!has(slot)) return nullptr;
    const Type& held = types_[places_[slot].type];
    return *held.info == type ? held.column->at(places_[slot].row) : nullptr;
}

void* ActorData::set(Slot slot, const std::type_info& type, MakeColumn make, void* value) {
    erase(slot);
    const auto index = static_cast<std::uint16_t>(
        std::ranges::find_if(types_, [&](const Type& each) { return *each.info == type; }) -
        types_.begin());
    if (index == types_.size()) types_.push_back({&type, make, OwnedColumn(make())});
    if (slot >= places_.size()) places_.resize(slot + 1);

    Type& held = types_[index];
    Place& place = places_[slot];
    if (place.type != index) {
        if (held.free_rows.empty()) held.free_rows.push_back(held.rows++);
        if (place.type != no_type) types_[place.type].free_rows.push_back(place.row);
        place = {.type = index, .row = held.free_rows.back()};
        held.free_rows.pop_back();
    }
    void* stored = held.column->set(place.row, value);
    place.filled = true;
    return stored;
}

void ActorData::erase(Slot slot) {
    if (!has(slot)) return;
    Place& place = places_[slot];
    place.filled = false;
    types_[place.type].column->erase(place.row);
}

void ActorData::adopt(Slot slot, ActorData& from, Slot was) {
    if (!from.has(was)) return;
    const Type& held = from.types_[from.places_[was].type];
    set(slot, *held.info, held.make, const_cast<void*>(from.find(was, *held.info)));
}

std::size_t ActorData::heap_bytes() const {
    std::size_t bytes = places_.size() * sizeof(Place);
    for (const Type& type : types_)
        bytes += sizeof(Type) + type.column->heap_bytes() + heap_bytes_of(type.free_rows);
    return bytes;
}

} // namespace troupe::detail
