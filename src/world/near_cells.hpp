#pragma once

#include "world/tiles.hpp"

#include <troupe/world/detail/bodies.hpp>

namespace troupe::detail {

/// The pieces in a small region, found once for all the questions that a move asks. It answers as
/// `Tiles` does, but always row by row, and with pieces from outside what was asked for.
class NearCells {
public:
    struct Entry {
        Piece piece;
        Point cell;
    };
    using Store = std::array<Entry, 48>;

    using Held = const Piece*;
    static Held hold(const Piece& piece) { return &piece; }

    [[gnu::always_inline]] NearCells(Store& store, const Tiles& tiles, const Box& region,
                                     const Filter& filter)
        : first_(store.data()), end_(first_) {
        Entry* end = first_;
        tiles.for_each_piece(region, filter.listens, [&](const Piece& piece, Point cell) {
            *end = {piece, cell};
            end += (overlap(piece.box, region) ? 1 : 0) & (end != &store.back() ? 1 : 0);
        });
        end_ = end;
        complete_ = end != &store.back();
        for (const Entry* at = first_; at != end; ++at) {
            const Piece& piece = at->piece;
            tags_ |= piece.tags & filter.listens;
            sloped_ |= piece.sloped();
            passable_ |= piece.one_way | !piece.tags.any(filter.solid);
            highest_top_ = std::min(highest_top_, piece.box.low[1]);
            highest_bottom_ = std::min(highest_bottom_, piece.box.high[1]);
        }
    }

    /// False if there were too many.
    bool complete() const { return complete_; }
    /// Those of theirs that the body listens for.
    Tags tags() const { return tags_; }
    bool any_sloped() const { return sloped_; }
    /// Whether the body could pass into any of them.
    bool any_passable() const { return passable_; }

    template <class Visit>
    void for_each_piece(const Box& region, Tags tags, Visit visit) const {
        if (region.high[1] > highest_top_) visit_all(tags, visit);
    }

    template <class Visit>
    void scan(const Box& box, Way way, Distance /*distance*/, Tags tags, Visit visit) const {
        // Most moves are over all the pieces, and under none.
        if (way.axis == 0 && box.high[1] <= highest_top_) return;
        if (way == up && box.low[1] < highest_bottom_) return;
        visit_all(tags, visit);
    }

private:
    template <class Visit>
    void visit_all(Tags tags, Visit& visit) const {
        for (const Entry* at = first_; at != end_; ++at) {
            if (at->piece.tags.any(tags)) visit(at->piece, at->cell);
        }
    }

    Entry* first_;
    Entry* end_;
    Tags tags_;
    Unit highest_top_ = highest_unit;
    Unit highest_bottom_ = highest_unit;
    bool complete_ = true;
    bool sloped_ = false;
    bool passable_ = false;
};

} // namespace troupe::detail
