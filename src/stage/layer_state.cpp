#include "stage/layer_state.hpp"

#include <algorithm>
#include <tuple>

namespace troupe::detail {

std::vector<const Decal*> LayerState::decals_in(const Layer& layer, Area area) const {
    std::vector<const Decal*> found = layer.decals.in(area);
    std::erase_if(found, [&](const Decal* decal) {
        if (decal->object < 0) return edited.at(decal->cell) || stacks.at(decal->cell) != nullptr;
        return object(static_cast<std::size_t>(decal->object)) != ObjectState::in_map;
    });
    if (stack_ink.empty() || area.empty()) return found;

    const Area corners{area.x - stack_ink.right(), area.y - stack_ink.bottom(),
                       area.width + stack_ink.width, area.height + stack_ink.height};
    const Area near = intersect(layer.layout.cells_with_corner_in(corners), stacks.area());
    for (int y = near.y; y < near.bottom(); ++y) {
        for (int x = near.x; x < near.right(); ++x) {
            const Stack& stack = stacks.from_corner(x - stacks.area().x, y - stacks.area().y);
            if (!stack) continue;
            for (const Decal& decal : *stack) found.push_back(&decal);
        }
    }
    // LDtk draws rule by rule, and each rule's tiles row by row.
    std::ranges::stable_sort(found, {}, [](const Decal* decal) {
        return std::tuple(decal->rank, decal->cell.y, decal->cell.x);
    });
    return found;
}

} // namespace troupe::detail
