#include "world/reports.hpp"

#include <troupe/world/body.hpp>

#include <tuple>

namespace troupe::detail {
namespace {

using Thing = ContactLog::Thing;

ContactKey key_of(const Contact& contact) {
    if (contact.cell) return ContactKey::of(*contact.cell, contact.tags);
    return contact.other ? ContactKey::of(contact.other) : ContactKey::of_confines(contact.normal);
}

/// One record for each thing that a body met: at the place of its first meeting, as told by its
/// firmest. Most bodies meet a few things, and one in a pile meets thousands.
class ThingsMet {
public:
    ThingsMet(ContactLog& log, Slot owner) : firmest_(log.firmest), buckets_(log.buckets) {
        firmest_.clear();
        log.for_each_thing(owner, [this](const Thing& thing) { add(thing); });
    }

    std::span<const Thing> all() const { return firmest_; }

    /// Its index in `all`, or `none`.
    std::uint32_t find(ContactKey key) const {
        if (firmest_.size() > few) return bucket_of(key);
        for (std::uint32_t i = 0; i < firmest_.size(); ++i) {
            if (firmest_[i].key == key) return i;
        }
        return ContactLog::none;
    }

private:
    static constexpr std::size_t few = 8;

    void add(const Thing& thing) {
        const auto firmness = [](const Thing& each) {
            const Touch& touch = each.record->touch;
            return std::tuple(touch.speed_lost, touch.blocked, touch.pressed);
        };
        if (const auto at = find(thing.key); at != ContactLog::none) {
            if (firmness(thing) > firmness(firmest_[at])) firmest_[at] = thing;
            return;
        }
        firmest_.push_back(thing);
        if (firmest_.size() > few) index_newest();
    }

    void index_newest() {
        auto first = static_cast<std::uint32_t>(firmest_.size() - 1);
        if (std::has_single_bit(first)) {
            buckets_.assign(std::size_t{4} * first, ContactLog::none);
            first = 0;
        }
        for (auto i = first; i < firmest_.size(); ++i) bucket_of(firmest_[i].key) = i;
    }

    std::uint32_t& bucket_of(ContactKey key) const {
        for (auto at = scramble(key.which + scramble(key.cell_tags));; ++at) {
            std::uint32_t& bucket = buckets_[at & (buckets_.size() - 1)];
            if (bucket == ContactLog::none || firmest_[bucket].key == key) return bucket;
        }
    }

    std::vector<Thing>& firmest_;
    std::vector<std::uint32_t>& buckets_;
};

// The shortest way out, with ties as in getting clear. If the two have already parted, an entry
// gives the normal; failing that, the side on which they parted.
void measure_overlap(const Box& box, const Box& other, Contact& contact) {
    if (!overlap(box, other) && contact.normal != Vec2{}) return;
    static constexpr std::array<Vec2, 4> normals{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
    // The way is in the low bits, so the least depth is found with no branch.
    const auto way_out = [&](Way out, int way) {
        return (out.front(other) - out.rear(box)) * 4 + way;
    };
    const Distance least = std::min(std::min(way_out(up, 0), way_out({0, -1}, 1)),
                                    std::min(way_out({0, 1}, 2), way_out(down, 3)));
    contact.normal = normals[least & 3];
    contact.depth = to_pixels(std::max<Distance>(least >> 2, 0));
}

[[gnu::always_inline]] inline void add_contact(State& s, Slot owner, Thing thing, bool began) {
    const ContactKey key = thing.key;
    const Touch& touch = thing.record->touch;
    Contact& contact = s.contacts.emplace_back();
    contact.normal = touch.normal;
    contact.depth = to_pixels(touch.depth);
    contact.speed_lost = touch.speed_lost;
    contact.blocked = touch.blocked;
    contact.began = began;
    const Box& box = s.box(owner);
    if (key.cell_tags != 0) {
        contact.cell = key.cell();
        contact.tags = {key.cell_tags};
        if (!touch.pressed)
            measure_overlap(box, s.work->contacts.pieces[thing.record->piece].under(box), contact);
    } else if (const auto other = std::bit_cast<BodyId>(key.which)) {
        contact.other = other;
        contact.tags = s.filter(other.slot).tags;
        if (!touch.pressed) measure_overlap(box, s.box(other.slot), contact);
    }
}

// Most bodies meet just what they did before, once each and in that order. False for any other.
bool add_same_contacts(State& s, Slot owner, std::span<const Contact> before) {
    auto old = before.begin();
    const auto has_more = [&] { return old != before.end() && !old->ended; };
    bool same = true;
    s.work->contacts.for_each_thing(owner, [&](Thing thing) {
        same = same && has_more() && thing.key == key_of(*old++);
        if (same) add_contact(s, owner, thing, false);
    });
    return same && !has_more();
}

void add_changed_contacts(State& s, Slot owner, std::span<const Contact> before) {
    const std::size_t first = s.contacts.size();
    const ThingsMet met(s.work->contacts, owner);
    for (const Thing& thing : met.all()) add_contact(s, owner, thing, true);
    for (const Contact& old : before) {
        if (old.ended) break;
        if (const auto at = met.find(key_of(old)); at != ContactLog::none) {
            s.contacts[first + at].began = false;
            continue;
        }
        Contact& ended = s.contacts.emplace_back(old);
        ended.began = ended.blocked = false;
        ended.speed_lost = 0;
        ended.ended = true;
    }
}

ContactRun add_contacts_of(State& s, Slot owner, std::span<const Contact> before) {
    const auto first = static_cast<std::uint32_t>(s.contacts.size());
    if (!add_same_contacts(s, owner, before)) {
        s.contacts.resize(first);
        add_changed_contacts(s, owner, before);
    }
    return {first, static_cast<std::uint32_t>(s.contacts.size()) - first};
}

} // namespace

void finish_contacts(State& s) {
    ContactLog& log = s.work->contacts;
    if (log.records.empty() && s.contacts.empty()) return;
    log.last_contacts.swap(s.contacts);
    s.contacts.clear();
    log.chains.resize(std::max(log.chains.size(), s.contact_runs.size()));
    const auto end = static_cast<Slot>(std::min<std::size_t>(log.chains.size(), s.count()));
    s.contact_runs.resize(end);
    for (Slot slot = 0; slot < end; ++slot) {
        ContactRun& run = s.contact_runs[slot];
        if (run.count == 0 && log.chains[slot].first == ContactLog::none) continue;
        run = s.status[slot].is(wants_contacts)
                  ? add_contacts_of(s, slot,
                                    std::span(log.last_contacts).subspan(run.first, run.count))
                  : ContactRun{};
        if (run.count == 0) run.first = 0;
    }
    log.last_contacts.clear();
    log.last_contacts.reserve(s.contacts.capacity()); // so that the next step need not
}

} // namespace troupe::detail

namespace troupe {

std::span<const Contact> BodyView::contacts() const {
    const detail::State& s = detail::state_of(*bodies_);
    if (slot() >= s.contact_runs.size()) return {};
    const auto [first, count] = s.contact_runs[id_.slot];
    return {s.contacts.data() + first, count};
}

} // namespace troupe
