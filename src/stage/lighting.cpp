#include "stage/lighting.hpp"

#include "stage/layer_painter.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {
namespace {

constexpr double longest_light = 2048;
constexpr int thickest_wall = 64;

/// From 0 to 1, in a slow sway and a quick flutter that are each light's own.
double flame_at(std::int64_t milliseconds, std::uint64_t seed) {
    const auto noise = [&](std::int64_t period) {
        const std::int64_t time = milliseconds + static_cast<std::int64_t>(seed % 997);
        const auto height = [&](std::int64_t step) {
            return static_cast<double>(Hasher().add(seed, period, step).value() >> 56) / 255;
        };
        const double share = static_cast<double>(time % period) / static_cast<double>(period);
        const double from = height(time / period);
        return from + (height(time / period + 1) - from) * share * share * (3 - 2 * share);
    };
    return 0.6 * noise(230) + 0.4 * noise(70);
}

const Properties& properties_of_actor(const StageState& s, ActorId id) {
    return s.origins.properties_of(id, s.compiled(s.actors[id.slot]).source.get());
}

std::optional<Light> light_of_actor(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    if (const Light* own = s.looks.light(id.slot)) return *own;
    try {
        return light_from(properties_of_actor(s, id), s.origins.object_of(id));
    } catch (const Error& error) {
        throw Error(label_of(stage, id) + ": " + error.what());
    }
}

/// One frame's lights.
class LightGatherer {
public:
    LightGatherer(LightMap& light_map, const Stage& stage, double slice)
        : light_map_(light_map), stage_(stage), s_(state_of(stage)), world_(stage.world()),
          slice_(slice) {
        const Layout& layout = stage.map().layout;
        if (is_isometric(layout)) squash_ = 1.0 * layout.tile.height / layout.tile.width;
        for (const std::string& name : s_.lighting.settings().casters)
            caster_tags_ |= world_.find_tag(name);
    }

    void run(Vec2 eye) {
        lists_.lights.clear();
        for (int layer = 0; layer < std::ssize(stage_.map().layers); ++layer) {
            if (!s_.level.layer(layer).shown) continue;
            const Vec2 shift = to_vec(parallax_shift(stage_.map(), layer, eye));
            find_placed(layer, shift);
            if (!s_.lighting.lights().of_tiles.empty()) find_tiles(layer, shift);
        }
        for_each_actor(stage_, [&](ActorId id) { find_carried(id); });
        find_bodies();
        for (const Shining& light : lists_.lights) {
            lists_.casters.clear();
            if (!light.shaded.empty()) add_casters(light);
            light_map_.add(light.lamp, lists_.casters);
        }
    }

private:
    struct Shining {
        Lamp lamp;
        Rect shaded; // on the ground
        BodyId owner;
    };
    struct Blocking {
        Rect box;
        BodyId id;
    };
    struct Lists {
        std::vector<Shining> lights;
        std::vector<Blocking> bodies;
        std::vector<Caster> casters;
    };

    static Lists& kept_lists() {
        thread_local Lists lists;
        return lists;
    }

    void shine(const Light& light, Vec2 at, std::uint64_t seed, BodyId owner = {}) {
        const double radius = std::min(light.radius, longest_light);
        Lamp lamp{at + light.offset, {radius, radius * squash_}, light.color, light.strength,
                  light.cone,        light.turn.value_or(0)};
        if (light_map_.shaded_by(lamp).empty()) return;
        if (light.flicker > 0) {
            const double dip = std::min(light.flicker, 1.0) *
                               flame_at(s_.milliseconds(), Hasher().add(seed).value());
            lamp.radius = lamp.radius * (1 - 0.25 * dip);
            lamp.strength *= 1 - 0.4 * dip;
        }
        const Rect shaded = light.shadows ? light_map_.shaded_by(lamp) : Rect{};
        lists_.lights.push_back(
            {lamp, shaded.empty() ? Rect{} : ground_under(s_.projection, corners_of(shaded)),
             owner});
    }

    // Its seed is its place in the map, which no camera changes.
    void shine_in_layer(const Light& light, Vec2 at, Vec2 shift) {
        const Point place = rounded(at);
        shine(light, at + shift,
              std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32 |
                  static_cast<std::uint32_t>(place.y));
    }

    void find_placed(int layer, Vec2 shift) {
        const LayerState& state = s_.level.layer(layer);
        for (const auto& [light, at, object, cell] : s_.lighting.lights().by_layer[layer]) {
            const bool present = object >= 0 ? state.object(object) == ObjectState::in_map
                                             : !state.edited.at(cell) && !state.stacks.at(cell);
            if (present) shine_in_layer(light, at, shift);
        }
    }

    void find_tiles(int index, Vec2 shift) {
        const MapLights& lights = s_.lighting.lights();
        const Layer& layer = stage_.map().layers[index];
        const LayerState& state = s_.level.layer(index);
        const Rect view = light_map_.view().moved(-shift - layer.offset);
        const Size cell_size = layer.layout.cell_size();
        const int margin = rounded(std::min(lights.tile_reach, 2 * longest_light)) +
                           std::max(cell_size.width, cell_size.height);
        const Area corners{rounded(view.x) - margin, rounded(view.y) - margin,
                           rounded(view.width) + 2 * margin, rounded(view.height) + 2 * margin};
        const Area cells = intersect(layer.layout.cells_with_corner_in(corners),
                                     unite(state.cells.area(), state.stacks.area()));
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) {
                const TileRef tile = state.cells.at({x, y});
                if (const Light* light = lights.of_tile(tile)) {
                    shine_in_layer(flipped_with(tile, *light),
                                   layer.layout.center_of({x, y}) + layer.offset, shift);
                }
                const LayerState::Stack stack = state.stacks.at({x, y});
                for (const Decal& decal : stack ? std::span(*stack) : std::span<const Decal>()) {
                    if (const Light* light = lights.of_tile(decal.tile))
                        shine_in_layer(flipped_with(decal.tile, *light), decal.box.center(), shift);
                }
            }
        }
    }

    void find_carried(ActorId id) {
        std::optional<Light> light = light_of_actor(stage_, id);
        if (!light) return;
        const ActorView actor = StageAccess::view(stage_, id);
        const Vec2 facing = offset_on_screen(s_.projection, actor.facing());
        if (facing.x < 0) light->offset.x = -light->offset.x;
        if (!light->turn && light->cone < 2 * pi)
            light->turn = angle_of({facing.x, facing.y / squash_});
        shine(*light, s_.projection.to_screen(box_as_drawn(actor).center()), id.slot, id);
    }

    // On the pixel of its picture, so that neither a light nor a shadow shivers against that.
    Rect box_as_drawn(const BodyView& body) const {
        const Point pixel = pixel_on_screen(s_.projection, world_, body, slice_);
        return body.box().moved(s_.projection.to_grid(to_vec(pixel)) - body.position());
    }

    void find_bodies() {
        lists_.bodies.clear();
        const auto& status = WorldAccess::bodies(world_).status;
        for (Slot slot = 0; slot < status.size() && !lists_.lights.empty(); ++slot) {
            if (!status[slot].is(live) || status[slot].is(one_way)) continue;
            const BodyId id{slot, status[slot].generation};
            const BodyView body = world_[id];
            if (!body.tags().any(caster_tags_) || body.box().empty()) continue;
            if (is_actor(stage_, id) && s_.actors[slot].has(hidden)) continue;
            const Rect box = box_as_drawn(body);
            const auto shades = [&](const Shining& light) { return light.shaded.overlaps(box); };
            if (std::ranges::any_of(lists_.lights, shades)) lists_.bodies.push_back({box, id});
        }
    }

    bool casts(const CellPart& part) const {
        const std::vector<std::string>& names = s_.lighting.settings().casters;
        return !part.one_way && (part.tags.any(caster_tags_) ||
                                 std::ranges::find_first_of(part.names, names) != part.names.end());
    }

    void add_caster(Rect box, const std::optional<Slope>& slope = {}) {
        Caster& caster = lists_.casters.emplace_back(corners_of(box));
        if (slope) {
            caster[0].y = box.bottom() - slope->left;
            caster[1].y = box.bottom() - slope->right;
        }
        if (!is_isometric(s_.projection)) return;
        for (Vec2& corner : caster) corner = s_.projection.to_screen(corner);
    }

    void add_casters(const Shining& light) {
        for (const auto& [box, id] : lists_.bodies) {
            if (id != light.owner && box.overlaps(light.shaded)) add_caster(box);
        }
        const GridDef& grid = world_.grid();
        const auto cell_at = [&](Vec2 at) {
            return Area::of(rounded(Vec2{std::floor((at.x - grid.origin.x) / grid.tile.width),
                                         std::floor((at.y - grid.origin.y) / grid.tile.height)}),
                            {1, 1});
        };
        const Rect near = light.shaded;
        const Area cells = intersect(
            unite(cell_at(near.corner()), cell_at(near.corner() + near.size())), grid.cells);
        for (int y = cells.y; y < cells.bottom(); ++y) add_cells({cells.x, y, cells.width, 1});
    }

    // Whole cells side by side cast one shadow.
    void add_cells(Area row) {
        const GridDef& grid = world_.grid();
        const Grid<CellKind>& kinds = world_.cells();
        const Rect whole = to_rect(Area::of({}, grid.tile));
        const auto corner = [&](int x) {
            return grid.origin + Vec2{x * whole.width, row.y * whole.height};
        };
        int run = 0;
        for (int x = row.x; x <= row.right(); ++x) {
            const CellKind kind = x < row.right() ? kinds.at({x, row.y}) : CellKind{};
            bool filled = false;
            for (const CellPart& part :
                 kind != CellKind{} ? world_.cell_parts(kind) : std::span<const CellPart>()) {
                if (!casts(part)) continue;
                const Rect box = part.box.value_or(whole);
                if (box == whole && !part.slope) {
                    filled = true;
                } else {
                    add_caster(box.moved(corner(x)), part.slope);
                }
            }
            if (!filled && run > 0)
                add_caster(Rect{0, 0, run * whole.width, whole.height}.moved(corner(x - run)));
            run = filled ? run + 1 : 0;
        }
    }

    LightMap& light_map_;
    const Stage& stage_;
    const StageState& s_;
    const World& world_;
    double slice_;
    double squash_ = 1; // how a circle on the ground looks
    Tags caster_tags_;
    Lists& lists_ = kept_lists();
};

} // namespace

Shading shading_of(const Stage& stage) {
    const StageLighting& lighting = state_of(stage).lighting;
    const Lighting& settings = lighting.settings();
    const int height =
        std::clamp(settings.wall_height.value_or(lighting.lights().wall_height), 0, thickest_wall);
    const int depth = settings.wall_depth.value_or(stage.world().grid().tile.height + height);
    return {settings.ambient,
            std::clamp(settings.bands, 0, 32),
            settings.dither,
            {std::clamp(depth, 0, thickest_wall), height}};
}

void add_lights(LightMap& light_map, const Stage& stage, Vec2 eye, double slice) {
    LightGatherer(light_map, stage, slice).run(eye);
}

bool layer_glows(const Stage& stage, int layer) {
    if (layer >= std::ssize(stage.map().layers)) return false;
    return state_of(stage).level.layer(layer).glows.value_or(says_glow(stage.map().layers[layer]));
}

bool actor_glows(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    return s.looks.look(id.slot).glow || says_glow(properties_of_actor(s, id));
}

} // namespace detail

Lighting& Stage::lighting() { return state_->lighting.edit(map()); }
const Lighting& Stage::lighting() const { return state_->lighting.settings(); }
void Stage::set_glow(int layer, bool on) { state_->level.set_glow(layer, on); }

Light& Actor::light() const {
    const detail::Slot own = slot();
    const Light light = detail::light_of_actor(stage(), id()).value_or(Light{});
    return detail::state_of(stage()).looks.edit_light(own) = light;
}

} // namespace troupe
