#include <troupe/context/save_slots.hpp>

#include "context/slot_book.hpp"

#include <troupe/core/error.hpp>

namespace troupe {
namespace {

void submit_call(SaveSlots& slots, detail::SlotCall::Kind kind, std::string_view name = "",
                 std::string_view to = "") {
    detail::SlotBook::submit(slots, {kind, std::string(name), std::string(to)});
}

using CallKind = detail::SlotCall::Kind;

} // namespace

SaveSlots::SaveSlots(Saves common, const std::vector<StoredSlot>& listed)
    : common_(std::move(common)) {
    for (const StoredSlot& slot : listed)
        own_book().entries[slot.name] = {slot.state, detail::summary_of(slot.saves)};
}

std::vector<SlotInfo> SaveSlots::list() const {
    std::vector<SlotInfo> all;
    all.reserve(book().entries.size());
    for (const auto& [name, entry] : book().entries) {
        if (entry.state == SlotState::empty) continue;
        SlotInfo& slot = all.emplace_back();
        slot.name = name;
        slot.state = entry.state;
        slot.saves_ = book().open == name ? apart_ : entry.saves;
    }
    return all;
}

SlotInfo SaveSlots::info(std::string_view name) const {
    SlotInfo slot;
    slot.name = name;
    if (const auto found = book().entries.find(name); found != book().entries.end()) {
        slot.state = found->second.state;
        slot.saves_ = book().open == name ? apart_ : found->second.saves;
    }
    return slot;
}

void SaveSlots::open(std::string_view name) { submit_call(*this, CallKind::open, name); }
void SaveSlots::start(std::string_view name) { submit_call(*this, CallKind::start, name); }
void SaveSlots::load(std::string_view name) { submit_call(*this, CallKind::load, name); }
void SaveSlots::start() { submit_call(*this, CallKind::start_unsaved); }
void SaveSlots::save(std::string_view name) { submit_call(*this, CallKind::save, name); }
void SaveSlots::erase(std::string_view name) { submit_call(*this, CallKind::erase, name); }
void SaveSlots::close() { submit_call(*this, CallKind::close); }

void SaveSlots::copy(std::string_view from, std::string_view to) {
    submit_call(*this, CallKind::copy, from, to);
}

std::optional<std::string> SaveSlots::current() const { return book().open; }
bool SaveSlots::waiting() const { return book_ && !book_->calls.empty(); }
bool SaveSlots::failed() const { return book().failed; }

void SaveSlots::hash(Hasher& hasher) const {
    hasher.add(common_);
    if (book_) hasher.add(apart_, is_apart_, *book_);
}

void SaveSlots::refuse_saves() {
    throw Error("ctx.saves(): the slot that was just asked for is there from the next tick on; "
                "return from this one, and use scenes(ctx).go for the scene that needs it");
}

void SaveSlots::put_summary(const Saves& summary) {
    if (detail::summary_of(summary).all().empty())
        throw Error("slots: a summary may take 4,096 bytes; keep the rest in ctx.saves()");
    saves().put(detail::summary_key, *summary.all().value_of(detail::summary_key));
}

const detail::SlotBook& SaveSlots::book() const {
    static const detail::SlotBook blank;
    return book_ ? *book_ : blank;
}

detail::SlotBook& SaveSlots::own_book() {
    if (book_.use_count() != 1) book_ = std::make_shared<detail::SlotBook>(book());
    return *book_;
}

} // namespace troupe
