#pragma once

#include "cart/assets.hpp"
#include "cart/work.hpp"

#include <troupe/gfx/canvas.hpp>
#include <troupe/world/world.hpp>

#include <troupe_cart.h>

namespace troupe::carts {

/// Keeps a world's bodies in step with the records in a cart's memory, which need not be aligned.
class BodyRecords {
public:
    /// Takes in what the cart has written, steps the world, and writes the answers back.
    void step(World& world, std::span<char> records, Work& work);

private:
    struct Member {
        BodyId id;
        troupe_body record{}; // as the last step left it

        TROUPE_FIELDS(id, record)
    };

    void take_in(World& world, std::size_t index, const troupe_body& record);
    void answer(const World& world, Member& member, Work& work) const;

    std::vector<Member> members_;
    std::vector<std::uint16_t> index_by_slot_;

    TROUPE_FIELDS(members_, index_by_slot_)
};

/// Refuses a sprite or a frame that the cart does not have.
const Picture& frame_of(const CartAssets& assets, std::int64_t sprite, std::int64_t frame);
/// `style` has TROUPE_FLIP_X and the like.
void draw_picture(Canvas& canvas, const Picture& picture, Point at, unsigned style, Work& work);
/// Those with any of the tags, or with no tags all.
void draw_cast(Canvas& canvas, std::span<const char> records, std::uint32_t tags,
               const CartAssets& assets, std::int64_t tick, Work& work);

} // namespace troupe::carts
