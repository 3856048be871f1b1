#include "cart/cells.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::carts {
namespace {

std::vector<std::string_view> names_in(std::string_view tags) {
    std::vector<std::string_view> names;
    for (auto at = tags.find_first_not_of(' '); at != std::string_view::npos;) {
        names.push_back(tags.substr(at, tags.find(' ', at) - at));
        at = tags.find_first_not_of(' ', at + names.back().size());
    }
    if (names.size() > 32) throw Error("there are 32 tags");
    return names;
}

} // namespace

void CartCells::reset(World& world, Size cells, Size cell, Work& work) {
    const auto is_within = [](Size size, int low, int high) {
        return std::min(size.width, size.height) >= low &&
               std::max(size.width, size.height) <= high;
    };
    if (!is_within(cells, 0, most::map_side) ||
        !is_within(cell, most::least_cell_size, most::cell_size))
        throw Error("a map has up to 512 cells a side, of 8 to 64 px");
    work.spend(100'000 + 16 * cells.area());
    world.set_grid({Area::of({}, cells), cell});
    *this = {};
    cell_ = cell;
    grid_ = Grid<std::uint16_t>(Area::of({}, cells));
}

void CartCells::load(World& world, const CartMap& map, std::string_view tags, Work& work) {
    const std::vector<std::string_view> names = names_in(tags);
    reset(world, map.cells, map.cell, work);
    source_ = &map;
    for (const CellType& type : std::span(map.types).subspan(1)) {
        std::vector<CellPart> parts = type.parts;
        for (CellPart& part : parts) {
            for (std::size_t bit = 0; bit < names.size(); ++bit) {
                if (std::ranges::count(part.names, names[bit]) > 0)
                    part.tags |= {std::uint64_t{1} << bit};
            }
            part.names.clear();
        }
        add_type(world, type.picture, parts, work);
    }
    for (int i = 0; i < std::ssize(map.grid); ++i)
        set(world, {i % map.cells.width, i / map.cells.width}, map.grid[i]);
}

int CartCells::add_type(World& world, const Picture& picture, std::span<const CellPart> parts,
                        Work& work) {
    if (types_.size() == most::cell_types) throw Error("a map has room for 4,096 types of cell");
    work.spend(4000);
    types_.push_back({&picture, parts.empty() ? CellKind{} : world.cell_kind(parts)});
    return static_cast<int>(types_.size()) - 1;
}

void CartCells::set(World& world, Point cell, int type) {
    if (!grid_.area().contains(cell))
        throw Error(fmt::format("the cell {},{} is outside the map", cell.x, cell.y));
    if (type < 0 || type >= std::ssize(types_))
        throw Error(fmt::format("there is no type of cell {}", type));
    grid_.set(cell, static_cast<std::uint16_t>(type));
    world.set_cell(cell, types_[type].kind);
}

void CartCells::draw(Canvas& canvas, Work& work) const {
    const Area view = canvas.visible();
    for (int row = floor_div(view.y, cell_.height); row * cell_.height < view.bottom(); ++row) {
        for (int column = floor_div(view.x, cell_.width); column * cell_.width < view.right();
             ++column) {
            const Picture* picture = types_[at({column, row})].picture;
            work.spend(32 + (picture != nullptr
                                 ? std::min(picture->size().area(), view.size().area())
                                 : 0));
            if (picture != nullptr)
                canvas.draw(*picture, {column * cell_.width, row * cell_.height});
        }
    }
}

} // namespace troupe::carts
