#include "app/slot_changes.hpp"

#include "app/save_file.hpp"
#include "context/slot_book.hpp"
#include "core/bytes.hpp"

namespace troupe::detail {
namespace {

using ChangeKind = SlotChange::Kind;

constexpr Envelope slot_changes_envelope{"TROUPSLC", "list of changes to slots", 1};

} // namespace

StoredSlot SlotChange::applied_to(StoredSlot slot) const {
    if (kind == Kind::erase) return {slot.name, {}, SlotState::empty};
    if (kind == Kind::replace || slot.state == SlotState::empty) slot = {slot.name};
    if (slot.state == SlotState::whole) slot.saves = keys.applied_to(slot.saves);
    return slot;
}

void SlotChanges::add(const SaveSlots& before, const SaveSlots& after) {
    SlotEntries earlier = SlotsDriver::entries(before);
    SlotEntries later = SlotsDriver::entries(after);
    for (const auto& [name, was] : earlier) {
        if (!was.is_held() || later[name].is_held()) continue;
        changes_[name] = {ChangeKind::restore};
        if (was.as_read) replace(name, *was.as_read);
    }
    for (const auto& [name, now] : later) {
        if (!now.is_held()) continue;
        const SlotEntry& was = earlier[name];
        const auto pending = changes_.find(name);
        const bool is_replaced =
            now.replacement != was.replacement || (was.is_held() && now.state != was.state) ||
            (pending != changes_.end() && pending->second.kind == ChangeKind::restore);
        if (now.state == SlotState::empty) {
            if (is_replaced) changes_[name] = {ChangeKind::erase};
        } else if (is_replaced) {
            replace(name, now.saves, now.replacement);
        } else {
            SlotChange edit;
            edit.keys.add(was.is_held() ? was.saves : now.as_read.value_or(Saves()), now.saves);
            const bool is_begun = !was.is_held() && !now.as_read;
            if (is_begun || !edit.keys.empty()) add(name, edit);
        }
    }
}

void SlotChanges::add(const SlotChanges& later) {
    for (const auto& [name, change] : later.changes_) add(name, change);
}

void SlotChanges::add(const std::string& name, const SlotChange& later) {
    SlotChange& change = changes_[name];
    if (later.kind != ChangeKind::edit) change = {later.kind, {}, later.order};
    if (later.kind == ChangeKind::edit && change.kind == ChangeKind::erase)
        change.kind = ChangeKind::replace;
    change.keys.add(later.keys);
}

void SlotChanges::replace(const std::string& name, const Saves& saves, std::uint64_t order) {
    SlotChange& change = changes_[name] = {ChangeKind::replace, {}, order};
    change.keys.add({}, saves);
}

std::string SlotChanges::encode() const {
    ByteWriter out;
    for (const auto& [name, change] : changes_) {
        if (change.kind == ChangeKind::restore) continue; // no other run could carry it out
        out.text(name);
        out.count(static_cast<std::uint64_t>(change.kind));
        out.text(change.keys.encode());
    }
    return slot_changes_envelope.seal(out.bytes);
}

SlotChanges SlotChanges::decode(std::string_view bytes) {
    ByteReader file(bytes);
    SlotChanges changes;
    for (ByteReader in(slot_changes_envelope.open(file)); !in.rest().empty();) {
        const std::string name = read_slot_name(in);
        const std::uint64_t kind = in.count(static_cast<std::uint64_t>(ChangeKind::erase));
        changes.changes_[name] = {static_cast<ChangeKind>(kind), SaveChanges::decode(in.text())};
    }
    return changes;
}

} // namespace troupe::detail
