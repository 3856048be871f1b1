#include "world/reports.hpp"

#include <troupe/world/body.hpp>

#include <tuple>

namespace troupe::detail {
namespace {

auto rank(BodyId id) { return std::pair(id.slot, id.generation); }

// Who met what. Parts of one cell with different tags are different things, and so are the four
// edges of confines, which go by their normals and have no tags.
auto meeting_of(const ContactRecord& record) {
    const Point cell = record.contact.cell.value_or(
        record.contact.other ? Point{} : rounded(record.contact.normal));
    const std::uint64_t part = record.contact.cell ? record.contact.tags.bits : 0;
    return std::tuple(rank(record.owner), rank(record.contact.other), cell.y, cell.x, part);
}

// One record for each thing met: at the place of its first meeting, as told by its firmest.
void merge_repeats(std::vector<ContactRecord>& records) {
    std::ranges::sort(records, {},
                      [](const ContactRecord& r) { return std::pair(meeting_of(r), r.order); });
    std::size_t kept = 0;
    for (const ContactRecord& record : records) {
        if (kept == 0 || meeting_of(records[kept - 1]) != meeting_of(record)) {
            records[kept++] = record;
            continue;
        }
        ContactRecord& first = records[kept - 1];
        const auto firmness = [](const ContactRecord& r) {
            return std::tuple(r.contact.speed_lost, r.contact.blocked, r.pressed);
        };
        if (firmness(record) > firmness(first)) {
            first = {first.owner, first.order, record.contact, record.piece, record.pressed};
        }
    }
    records.resize(kept);
}

// The shortest way out, with ties as in getting clear. If the two have already parted, an entry
// gives the normal; failing that, the side on which they parted.
void measure_overlap(const State& s, ContactRecord& record) {
    const Box& box = s.box(record.owner.slot);
    Contact& contact = record.contact;
    const Box other = contact.cell ? record.piece.under(box) : s.box(contact.other.slot);
    if (!overlap(box, other) && contact.normal != Vec2{}) return;
    Distance least = std::numeric_limits<Distance>::max();
    for (const Way out : {up, Way{0, -1}, Way{0, 1}, down}) {
        const Distance depth = out.front(other) - out.rear(box);
        if (depth >= least) continue;
        least = depth;
        contact.normal = out.vector();
    }
    contact.depth = to_pixels(std::max<Distance>(least, 0));
}

} // namespace

void finish_contacts(State& s) {
    auto& records = s.work->contacts;
    merge_repeats(records);
    for (ContactRecord& record : records) {
        if (!record.pressed) measure_overlap(s, record);
        record.contact.began =
            !std::ranges::binary_search(s.open_contacts, meeting_of(record), {}, meeting_of);
    }

    const std::size_t current = records.size();
    for (ContactRecord old : s.open_contacts) {
        if (!holds(s, old.owner) || !s.status[old.owner.slot].is(wants_contacts)) continue;
        const auto now = std::span(records).first(current);
        if (std::ranges::binary_search(now, meeting_of(old), {}, meeting_of)) continue;
        old.contact.began = old.contact.blocked = false;
        old.contact.speed_lost = 0;
        old.contact.ended = true;
        records.push_back(old);
    }
    s.open_contacts.assign(records.begin(), records.begin() + static_cast<std::ptrdiff_t>(current));

    std::ranges::sort(records, {}, [](const ContactRecord& r) {
        return std::tuple(r.owner.slot, r.contact.ended, r.order);
    });
    s.contacts.clear();
    s.contact_owners.clear();
    for (const ContactRecord& record : records) {
        s.contacts.push_back(record.contact);
        s.contact_owners.push_back(record.owner);
    }
    records.clear();
}

} // namespace troupe::detail

namespace troupe {

std::span<const Contact> BodyView::contacts() const {
    slot();
    const detail::State& s = detail::state_of(*bodies_);
    const auto own =
        std::ranges::equal_range(s.contact_owners, detail::rank(id_), {}, detail::rank);
    return {s.contacts.begin() + (own.begin() - s.contact_owners.begin()), own.size()};
}

} // namespace troupe
