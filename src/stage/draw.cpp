#include "gfx/zoom.hpp"
#include "stage/draw_scope.hpp"
#include "stage/layer_pile.hpp"
#include "stage/lighting.hpp"
#include "stage/pose.hpp"
#include "stage/scroll_planes.hpp"
#include "stage/views.hpp"
#include "world/access.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace troupe {

using namespace detail;

namespace {

/// An actor that may be in view.
struct Near {
    int layer = 0;
    Slot slot = 0;
};

struct Seen {
    int layer = 0;
    int foot = 0;
    ActorId actor;
    Point at;
    /// Its `plain_pose`, found while its record is in the cache. It has no picture if the actor
    /// needs more.
    Placed plain;
};

/// One thing to draw, in a run of layers that is sorted by feet.
struct Item {
    int foot = 0;
    std::uint32_t painter = 0;
    Point at{};
    TileRef tile{};
    const Seen* seen = nullptr;
    const Decal* decal = nullptr;
};

// A stable radix sort: there may be very many things, and they have few layers or feet between
// them.
template <class T>
void sort_by(std::vector<T>& things, int T::* key) {
    if (std::ranges::is_sorted(things, {}, key)) return;
    const auto [least, most] = std::ranges::minmax(things, {}, key);
    const std::int64_t base = least.*key;
    constexpr int bits = 11;
    constexpr std::int64_t mask = (1 << bits) - 1;
    std::vector<T> sorted(things.size());
    for (int shift = 0; (most.*key - base) >> shift != 0; shift += bits) {
        const auto digit = [&](const T& thing) {
            return static_cast<std::size_t>((thing.*key - base) >> shift & mask);
        };
        const auto highest = static_cast<std::size_t>(std::min((most.*key - base) >> shift, mask));
        std::vector<std::uint32_t> starts(highest + 2);
        for (const T& thing : things) ++starts[digit(thing) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const T& thing : things) sorted[starts[digit(thing)]++] = thing;
        things.swap(sorted);
    }
}

// As in the world's queries, all tags also match a body that has none.
bool matches(Tags tags, Tags wanted) { return wanted == Tags::all() || tags.any(wanted); }

class StageDrawing {
public:
    StageDrawing(const Stage& stage, const Canvas& canvas, const Camera::Shot& shot, double slice,
                 const DrawFilter& filter, Scroll& scroll)
        : stage_(stage), s_(state_of(stage)), map_(stage.map()),
          canvas_(canvas.seen_from(shot.view.corner())), view_(shot.view), eye_(shot.eye),
          slice_(slice), filter_(filter), isometric_(is_isometric(s_.projection)),
          planes_(scroll, stage, shot, slice) {}

    void run() {
        if (!filter_.only && filter_.layer.value_or(0) == 0)
            canvas_.fill_rect(planes_.with_margin(view_), map_.background);
        find_actors();
        draw_layers(0);
        planes_.end_on_world();
        if (filter_.only || (filter_.layer && *filter_.layer != top_layer())) return;
        const bool lit = filter_.lit && s_.lighting.is_on();
        const bool unlit_particles = !lit || s_.lighting.settings().glowing_particles;
        if (!unlit_particles) s_.particles.draw(canvas_, slice_, s_.projection);
        if (lit) light();
        if (unlit_particles) s_.particles.draw(canvas_, slice_, s_.projection);
    }

private:
    void draw_layers(int first) {
        const int layers = std::max(static_cast<int>(map_.layers.size()),
                                    seen_.empty() ? 0 : seen_.back().layer + 1);
        for (int layer = first, drawn = first; layer < layers; ++layer) {
            if (only_layer_.value_or(layer) != layer) continue;
            if (is_sorted(layer)) {
                pile_.draw();
                gather(layer);
                if (is_sorted(layer + 1) && layer + 1 < layers && !only_layer_) continue;
                draw_gathered();
            } else {
                draw_in_order(layer);
            }
            for (drawn = only_layer_.value_or(drawn); filter_.after_layer && drawn <= layer;
                 ++drawn) {
                pile_.draw();
                planes_.for_layer(drawn);
                Canvas lent = canvas_;
                game_has_run_ = true;
                filter_.after_layer(lent, drawn);
            }
        }
        pile_.draw();
    }

    void light() {
        LightMap light_map(canvas_, shading_of(stage_));
        add_lights(light_map, stage_, eye_, slice_);
        if (std::exchange(only_layer_, {})) { // the other layers may glow too
            seen_.clear();
            find_actors();
        }
        if (const std::optional<int> first = lowest_glow()) {
            const Canvas own = canvas_;
            std::tie(glowing_, canvas_) = light_map.glow_canvases();
            draw_layers(*first);
            if (!s_.lighting.settings().glowing_particles)
                s_.particles.draw(canvas_, slice_, s_.projection);
            canvas_ = own;
        }
        light_map.finish();
    }

    // The layer from which all must be drawn again, to find what glows and is not hidden.
    std::optional<int> lowest_glow() const {
        const auto actor = std::ranges::find_if(seen_, [&](const Seen& each) {
            return is_actor(stage_, each.actor) && actor_glows(stage_, each.actor);
        });
        const int end = actor != seen_.end() ? actor->layer : static_cast<int>(map_.layers.size());
        int layer = 0;
        while (layer < end && !layer_glows(stage_, layer)) ++layer;
        if (layer == end && actor == seen_.end()) return {};
        while (layer > 0 && is_sorted(layer) && is_sorted(layer - 1)) --layer;
        return layer;
    }

    // Whatever is in view or is filtered out, so that just one layer has the particles.
    int top_layer() const {
        int top = std::max(static_cast<int>(map_.layers.size()) - 1, 0);
        for_each_actor(stage_,
                       [&](ActorId id) { top = std::max<int>(top, s_.actors[id.slot].layer); });
        return top;
    }

    bool is_sorted(int layer) const {
        return layer < std::ssize(s_.depth.sorted_layers) &&
               s_.depth.sorted_layers[static_cast<std::size_t>(layer)];
    }

    // How far from its position any frame of a character can reach, mirrored or not.
    std::vector<double> reaches() const {
        std::vector<double> all;
        for (std::size_t i = 0; i < s_.characters.size(); ++i) {
            const CompiledCharacter& compiled = *s_.characters[i].compiled;
            const Sprite* sprite = compiled.source ? compiled.source->sprite.get() : nullptr;
            const double frame =
                sprite != nullptr ? std::max(sprite->size.width, sprite->size.height) : 0;
            const bool unknown = s_.characters[i].hooks.render != nullptr || s_.depth.perspective;
            all.push_back(unknown ? -1
                                  : frame + 2 * std::abs(compiled.body.offset.x) +
                                        compiled.body.size.x + 3);
        }
        return all;
    }

    // The same for an actor with a look or a box of its own, however it is turned, with its shadow.
    double own_reach(Slot slot, const BodyView& body) const {
        const Look& look = s_.looks.look(slot);
        if (isometric_ || look.flip.diagonal) return HUGE_VAL;
        const auto span = [](Rect r) {
            return std::abs(r.x) + std::abs(r.y) + std::abs(r.width) + std::abs(r.height);
        };
        const Picture* picture = picture_of(s_, slot);
        const Size size = picture != nullptr ? picture->size() : Size{};
        const double extent = 3 * span(body.box().moved(-body.position())) +
                              2 * (span(s_.looks.worn(slot).area) + size.width + size.height);
        return extent * (1 + std::max(std::abs(look.scale.x), std::abs(look.scale.y))) + 3;
    }

    [[gnu::flatten]] std::vector<Near> actors_near_view() const {
        const std::vector<double> reach = reaches();
        const Rect view = to_rect(canvas_.visible());
        const Vec2 center = view.center();
        const Vec2 half = view.size() / 2;
        const double back = 1 - slice_;
        const World& world = stage_.world();
        std::vector<Near> near(s_.actors.size());
        std::size_t count = 0;
        for_each_actor(stage_, [&](ActorId id) {
            const ActorRecord& record = s_.actors[id.slot];
            if (record.has(hidden)) return;
            const double margin = reach[record.character];
            // A child may be lifted into view by its parent's z.
            bool is_near = margin < 0 || record.has(own_hooks | has_height) || is_child(id);
            if (!is_near) {
                const BodyView body = world[id];
                Vec2 now = body.position() - body.moved() * back;
                if (isometric_) now = s_.projection.to_screen(now);
                const double outside = std::max(std::abs(now.x - center.x) - half.x,
                                                std::abs(now.y - center.y) - half.y);
                is_near = record.has(own_look | own_box)
                              ? outside <= 0 || outside <= own_reach(id.slot, body)
                              : outside <= margin;
            }
            // Counted rather than branched on: in a crowd, who is in view cannot be predicted.
            near[count] = {record.layer, id.slot};
            count += static_cast<std::size_t>(is_near);
        });
        near.resize(count);
        return near;
    }

    bool is_child(ActorId id) const {
        return WorldAccess::bodies(stage_.world()).status[id.slot].is(attached);
    }

    [[gnu::flatten]] void find_actors() {
        std::vector<Near> near = actors_near_view();
        sort_by(near, &Near::layer);
        // Rounded up, or a crowd that grows would take fresh pages from the system again and again.
        seen_.reserve(std::bit_ceil(near.size()));
        for (const auto [layer, slot] : near) {
            const ActorId id{slot, s_.actors[slot].generation};
            consider(id, s_.actors[slot], stage_.world()[id]);
        }
        if (!isometric_) return;
        sort_by(seen_, &Seen::foot);
        sort_by(seen_, &Seen::layer);
    }

    void consider(ActorId id, const ActorRecord& record, const BodyView& body) {
        if (only_layer_.value_or(record.layer) != record.layer) return;
        if (filter_.only && !matches(body.tags(), *filter_.only)) return;
        if (filter_.except && matches(body.tags(), filter_.except)) return;

        const Point at = isometric_ ? picture_corner(stage_, id, slice_) : body.pixel(slice_);
        const double z = is_child(id) ? height_with_parents(id) : height_of(id);
        Seen& seen = seen_.emplace_back();
        seen.layer = record.layer;
        seen.actor = id;
        seen.at = {at.x, at.y - (z != 0 ? rounded(z) : 0)};
        if (filter_.palette == nullptr && s_.hook(id.slot, &Hooks::render) == nullptr)
            seen.plain = plain_pose(stage_, id, seen.at);
        if (isometric_) {
            const Vec2 middle = body.box().center() - body.moved() * (1 - slice_);
            seen.foot = rounded(s_.projection.to_screen(middle).y);
        } else if (is_sorted(record.layer)) {
            seen.foot = at.y + rounded(feet_of(id, body));
        }
    }

    double height_of(ActorId id) const {
        if (!s_.actors[id.slot].has(has_height)) return 0;
        const Height& height = s_.heights.value_or_default(id.slot);
        return height.previous + (height.z - height.previous) * slice_;
    }

    // Each sum is kept, so that a long chain is climbed once.
    double height_with_parents(ActorId id) {
        std::vector<BodyId> chain;
        double z = 0;
        for (BodyId at = id; at; at = stage_.world()[at].parent()) {
            if (at.slot >= heights_.size()) heights_.resize(at.slot + 1);
            if (const std::optional<double> known = heights_[at.slot]) {
                z = *known;
                break;
            }
            chain.push_back(at);
        }
        for (; !chain.empty(); chain.pop_back()) {
            z += stage_.contains(chain.back()) ? height_of(chain.back()) : 0;
            heights_[chain.back().slot] = z;
        }
        return z;
    }

    double feet_of(ActorId id, const BodyView& body) const {
        if (!body.box().empty()) return body.box().bottom() - body.position().y;
        const Picture* picture = picture_of(s_, id.slot);
        return picture != nullptr ? picture->size().height : 0;
    }

    std::span<const Seen> actors_on(int layer) const {
        const auto range = std::ranges::equal_range(seen_, layer, {}, &Seen::layer);
        return {range.begin(), range.end()};
    }

    std::optional<LayerPainter> painter_for(int index) const {
        if (filter_.only || index >= std::ssize(map_.layers) || !s_.level.layer(index).shown)
            return {};
        const Layer& layer = map_.layers[static_cast<std::size_t>(index)];
        return LayerPainter(glowing_ && layer_glows(stage_, index) ? *glowing_ : canvas_, map_,
                            layer, s_.level.layer(index), s_.milliseconds(),
                            parallax_shift(map_, index, eye_), filter_.palette, filter_.font);
    }

    void render(const Seen& seen) {
        if (seen.plain.picture == nullptr || game_has_run_ || glowing_)
            return render(seen.actor, seen.at);
        planes_.for_actor(seen.actor);
        canvas_.draw({&seen.plain, 1});
    }

    void render(ActorId id, Point at) {
        if (!is_actor(stage_, id)) return; // a render hook has removed it
        planes_.for_actor(id);
        const bool glows =
            glowing_ && (actor_glows(stage_, id) || layer_glows(stage_, s_.actors[id.slot].layer));
        Canvas& canvas = glows ? *glowing_ : canvas_;
        if (s_.actors[id.slot].has(own_look))
            draw_shadow(stage_, id, canvas, at + Point{0, rounded(height_of(id))});
        const auto hook = s_.hook(id.slot, &Hooks::render);
        if (hook == nullptr) return draw_actor(stage_, id, canvas, at, filter_.palette);
        Canvas lent = canvas;
        game_has_run_ = true;
        call_hook(stage_, id, "render hook",
                  [&] { hook(StageAccess::view(stage_, id), lent, at); });
    }

    void draw_in_order(int layer) {
        if (auto painter = painter_for(layer)) {
            if (glowing_ || !pile_.takes(*painter)) pile_.draw();
            if (pile_.empty()) planes_.for_layer(layer);
            pile_.add(std::move(*painter));
        }
        const std::span<const Seen> actors = actors_on(layer);
        if (!actors.empty()) pile_.draw();
        for (const Seen& each : actors) render(each);
    }

    // Diamonds of different sizes come in the right order by their middles, not their front
    // corners.
    int to_middle(double width) const {
        return isometric_ ? rounded(footprint(s_.projection, {0, 0, width, 1}).height / 2) : 0;
    }

    void gather(int layer) {
        const auto add = [&](Item item) {
            item.painter = static_cast<std::uint32_t>(painters_.size() - 1);
            items_.push_back(item);
        };
        if (auto made = painter_for(layer)) {
            LayerPainter& painter = painters_.emplace_back(std::move(*made));
            planes_.for_world(); // what is sorted together goes on one plane
            painter.draw_image();
            painter.for_each_cell([&](Point corner, TileRef tile) {
                add({.foot = painter.foot_of(corner) - to_middle(map_.layout.tile.width),
                     .at = corner,
                     .tile = tile});
            });
            for (const Decal* decal : painter.decals())
                add({.foot = painter.foot_of(*decal) - to_middle(decal->box.width),
                     .decal = decal});
        }
        for (const Seen& each : actors_on(layer)) add({.foot = each.foot, .seen = &each});
    }

    // Ties keep the order of layers and slots.
    void draw_gathered() {
        sort_by(items_, &Item::foot);
        for (std::size_t i = 0; i < items_.size(); ++i) {
            const Item& item = items_[i];
            if (const Seen* soon = items_[std::min(i + 8, items_.size() - 1)].seen)
                __builtin_prefetch(&soon->plain);
            if (item.seen != nullptr) {
                render(*item.seen);
                continue;
            }
            planes_.for_world();
            if (item.decal != nullptr) {
                painters_[item.painter].draw_decal(*item.decal);
            } else {
                painters_[item.painter].draw_cell(item.at, item.tile);
            }
        }
        items_.clear();
        painters_.clear();
    }

    const Stage& stage_;
    const StageState& s_;
    const Map& map_;
    Canvas canvas_;
    Area view_;
    Vec2 eye_;
    double slice_;
    const DrawFilter& filter_;
    std::optional<int> only_layer_ = filter_.layer;
    std::optional<Canvas> glowing_; // while the scene is drawn again for its glow
    bool isometric_;
    bool game_has_run_ = false; // and so may have changed an actor since it was seen
    ScrollPlanes planes_;
    std::vector<Seen> seen_;
    std::vector<std::optional<double>> heights_; // by slot
    std::vector<Item> items_;
    std::vector<LayerPainter> painters_; // of the items
    LayerPile pile_; // layers whose turn has come, which wait for more to lie on them
};

} // namespace

void detail::draw_shot(const Stage& stage, Canvas& canvas, const Camera::Shot& shot, double slice,
                       const DrawFilter& filter) {
    Scroll scroll(canvas, shot.scale);
    if (scroll.is_smooth()) {
        StageDrawing(stage, scroll.canvas(), shot, slice, filter, scroll).run();
        scroll.finish();
    } else if (shot.scale == 1) {
        StageDrawing(stage, canvas, shot, slice, filter, scroll).run();
    } else {
        Zoom zoomed(canvas, shot.view.size(), shot.scale);
        StageDrawing(stage, zoomed.canvas(), shot, slice, filter, scroll).run();
        zoomed.finish();
    }
    DrawScope::tell(stage, shot, filter, canvas);
}

Vec2 Stage::world_direction(Vec2 on_screen) const {
    const Layout& projection = state_->projection;
    if (!is_isometric(projection)) return on_screen;
    const double across = on_screen.x * projection.tile.height / projection.tile.width;
    return normalized({on_screen.y + across, on_screen.y - across}) * length(on_screen);
}

} // namespace troupe
