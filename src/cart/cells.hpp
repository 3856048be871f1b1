#pragma once

#include "cart/assets.hpp"
#include "cart/work.hpp"

#include <troupe/gfx/canvas.hpp>
#include <troupe/world/world.hpp>

namespace troupe::carts {

/// A cart's map as it now is: the pictures of its cells, kept in step with the world's.
class CartCells {
public:
    /// `tags` has names with spaces between; the first is bit 0.
    void load(World& world, const CartMap& map, std::string_view tags, Work& work);
    void reset(World& world, Size cells, Size cell, Work& work);
    int add_type(World& world, const Picture& picture, std::span<const CellPart> parts, Work& work);
    void set(World& world, Point cell, int type);
    /// 0 outside the map.
    int at(Point cell) const { return grid_.at(cell); }
    /// Null unless it was loaded.
    const CartMap* source() const { return source_; }

    void draw(Canvas& canvas, Work& work) const;

private:
    struct Type {
        const Picture* picture = nullptr; // the assets outlive every copy
        CellKind kind{};

        TROUPE_FIELDS(kind)
    };

    const CartMap* source_ = nullptr;
    Size cell_{16, 16};
    Grid<std::uint16_t> grid_;
    std::vector<Type> types_{1};

    TROUPE_FIELDS(cell_, grid_, types_)
};

} // namespace troupe::carts
