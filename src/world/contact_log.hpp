#pragma once

#include "world/piece.hpp"

#include <troupe/world/contact.hpp>
#include <troupe/world/detail/bodies.hpp>

#include <bit>

namespace troupe::detail {

/// How a body met something, from its own point of view.
struct Touch {
    Vec2 normal{};
    Distance depth = 0;
    double speed_lost = 0;
    bool blocked = false;
    bool pressed = false; // a stop or a push, whose normal and depth are final
};

/// Where a body's contacts are in the world's list.
struct ContactRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// What a contact is with. Parts of one cell with different tags are different things, and so are
/// the four edges of confines, which go by their normals.
struct ContactKey {
    std::uint64_t which = 0;
    std::uint64_t cell_tags = 0;

    bool operator==(const ContactKey& other) const {
        return ((which ^ other.which) | (cell_tags ^ other.cell_tags)) == 0;
    }
    static ContactKey of(BodyId other) { return {std::bit_cast<std::uint64_t>(other), 0}; }
    /// The cell to its right has the next `which`.
    static ContactKey of(Point cell, Tags tags) {
        return {(static_cast<std::uint64_t>(cell.y) << 32) + cell.x, tags.bits};
    }
    Point cell() const {
        const auto x = static_cast<int>(which);
        return {x, static_cast<int>((which - x) >> 32)};
    }
    /// As a body of generation 0, which none has.
    static ContactKey of_confines(Vec2 normal) {
        return of(BodyId{static_cast<Slot>(2 + normal.x + 2 * normal.y), 0});
    }
};

/// Each time in a step that a body which wants contacts met something, chained by body.
struct ContactLog {
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Record {
        ContactKey key;
        Touch touch;
        std::uint32_t next = none;
        std::uint32_t piece = none; // of a cell whose overlap must be measured
        int more_cells = 0;         // to the right of that one, which were met alike
    };
    /// One of those that a record tells of.
    struct Thing {
        ContactKey key;
        const Record* record = nullptr;
    };
    struct Chain {
        std::uint32_t first = none;
        std::uint32_t last = none;
    };

    void clear() {
        if (!records.empty()) std::ranges::fill(chains, Chain{});
        records.clear();
        pieces.clear();
    }

    /// The rest is for the caller to fill in, since a copy of it would stall on its stores.
    [[gnu::always_inline]] Record& add(Slot owner, ContactKey key) {
        if (owner >= chains.size()) chains.resize(owner + owner / 4 + 1);
        Chain& chain = chains[owner];
        const auto number = static_cast<std::uint32_t>(records.size());
        (chain.first == none ? chain.first : records[chain.last].next) = number;
        chain.last = number;
        Record& record = records.emplace_back();
        record.key = key;
        return record;
    }

    void add(Slot owner, const Piece& piece, Point cell, const Touch& touch) {
        Record& record = add(owner, ContactKey::of(cell, piece.tags));
        record.touch = touch;
        if (touch.pressed) return;
        record.piece = static_cast<std::uint32_t>(pieces.size());
        pieces.push_back(piece);
    }

    /// Calls `visit(thing)` for each time that the body met something, in that order.
    template <class Visit>
    [[gnu::always_inline]] void for_each_thing(Slot owner, Visit visit) const {
        for (auto at = chains[owner].first; at != none; at = records[at].next) {
            const Record& record = records[at];
            for (int i = 0; i <= record.more_cells; ++i)
                visit(Thing{{record.key.which + i, record.key.cell_tags}, &record});
        }
    }

    std::vector<Record> records;
    std::vector<Chain> chains; // by slot
    std::vector<Piece> pieces;

    // For turning the records into contacts.
    std::vector<Contact> last_contacts;
    std::vector<Thing> firmest;
    std::vector<std::uint32_t> buckets;
};

} // namespace troupe::detail
