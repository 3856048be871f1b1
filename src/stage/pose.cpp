#include "stage/pose.hpp"

#include "content/tag_rules.hpp"
#include "stage/children.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {

const Picture* picture_of(const StageState& s, Slot slot) {
    const ActorRecord& record = s.actors[slot];
    if (record.has(own_look)) {
        const Worn& worn = s.looks.worn(slot);
        if (worn.tile) return &s.level.map().frame_of(worn.tile, s.milliseconds()).picture;
        if (!worn.picture.size().empty()) return &worn.picture;
    }
    if (record.animator.clip() < 0) return nullptr;
    return &s.compiled(record).source->sprite->frames[record.animator.frame()].picture;
}

Picture block_of(const Map& map, TileRef tile, Size block) {
    if (tile.index() >= map.tiles.size()) throw Error("wear: that tile is of another map");
    const Picture& first = map.tile(tile).picture;
    if (block == Size{1, 1}) return first;
    if (block.empty() || std::max(block.width, block.height) > 256) {
        throw Error("wear: a block is from 1 to 256 cells a side");
    }
    // The tiles of a sheet may have space between them, so the block is put together anew.
    const Tile& model = map.tile(tile);
    const auto in_sheet = [&](std::size_t index) {
        return index < map.tiles.size() && map.tiles[index].tileset == model.tileset &&
               map.tiles[index].picture.image() == first.image();
    };
    std::size_t columns = 1;
    while (in_sheet(tile.index() + columns) &&
           map.tiles[tile.index() + columns].picture.area().x != first.area().x)
        ++columns;
    const Size cell = first.size();
    Image image({cell.width * block.width, cell.height * block.height});
    Canvas canvas(image);
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; ++x) {
            const std::size_t index =
                tile.index() + static_cast<std::size_t>(y) * columns + static_cast<std::size_t>(x);
            const bool inside = in_sheet(index) &&
                                map.tiles[index].picture.area().x >= first.area().x &&
                                (y == 0) == (map.tiles[index].picture.area().y == first.area().y);
            if (!inside) throw Error("wear: the block runs off the edge of its tileset");
            canvas.draw(map.tiles[index].picture, {x * cell.width, y * cell.height});
        }
    }
    return Picture(std::move(image));
}

Rect upright_box(const Stage& stage, ActorId id) {
    const StageState& s = state_of(stage);
    const ActorRecord& record = s.actors[id.slot];
    const BodyView body = stage.world()[id];
    const auto& character = s.compiled(record).source;
    const Rect box = !record.has(projected) ? body.box().moved(-body.position())
                     : character            ? character->box.value_or(Rect{})
                                            : Rect{};
    if (!box.empty()) return box;
    const Picture* picture = picture_of(s, id.slot);
    return picture != nullptr ? to_rect(Area::of({}, picture->size())) : Rect{};
}

Point picture_corner(const Stage& stage, ActorId id, double slice) {
    const Layout& projection = state_of(stage).projection;
    const BodyView body = stage.world()[id];
    const Point position = pixel_on_screen(projection, stage.world(), body, slice);
    if (!is_isometric(projection)) return position;
    const Rect ground = body.box().moved(-body.position());
    const Rect upright = upright_box(stage, id);
    return position +
           rounded(Vec2{offset_on_screen(projection, ground.center()).x - upright.center().x,
                        offset_on_screen(projection, ground.corner() + ground.size()).y -
                            upright.bottom()});
}

namespace {

double perspective_scale(const StageState& s, double feet) {
    const auto& band = s.depth.perspective;
    if (!band) return 1;
    const double depth = std::clamp((feet - band->top) / (band->bottom - band->top), 0.0, 1.0);
    return band->top_scale + (band->bottom_scale - band->top_scale) * depth;
}

// About the box, not the frame: a frame that is wide for a sword's sake keeps its body in place.
int mirror_shift(const Stage& stage, ActorId id, Size picture) {
    return rounded(2 * mirror_axis(stage, id)) - picture.width;
}

/// How an actor's picture is drawn, and where its pivot lands from the picture's usual corner.
struct Pose {
    Vec2 place;
    Style style;
};

[[gnu::flatten]] Pose pose_of(const Stage& stage, ActorId id, Size size) {
    const StageState& s = state_of(stage);
    const bool mirror = is_flipped(s, s.actors[id.slot]);
    const Worn& worn = s.looks.worn(id.slot);
    const Look& look = s.looks.look(id.slot);
    const Rect box = upright_box(stage, id);
    Vec2 scale = look.scale;
    if (s.depth.perspective) {
        const double position = s.projection.to_screen(stage.world()[id].position()).y;
        const bool on_ground = is_isometric(s.projection);
        scale = scale * perspective_scale(s, position + (on_ground ? 0 : box.bottom()));
    }
    // Scaled about its feet, then turned about where that has put its middle.
    const Vec2 middle = box.center();
    const Vec2 own = to_vec(worn.flip.diagonal ? Size{size.height, size.width} : size);
    Rect area =
        worn.area.size() == Vec2{} ? Rect{worn.area.x, worn.area.y, own.x, own.y} : worn.area;
    if (mirror) area.x = mirror_shift(stage, id, {}) - area.right();
    const Vec2 stretch{area.width / own.x, area.height / own.y};
    const Flip flip{(look.flip.x != worn.flip.x) != mirror, look.flip.y != worn.flip.y,
                    look.flip.diagonal != worn.flip.diagonal};
    return {{middle.x, box.bottom() - box.height / 2 * scale.y},
            {.flip = flip,
             .pivot = {(middle.x - area.x) / stretch.x, (middle.y - area.y) / stretch.y},
             .scale = {scale.x * stretch.x, scale.y * stretch.y},
             .turn = look.turn,
             .palette = look.palette.get(),
             .tint = look.tint,
             .flash = look.flash,
             .alpha = look.alpha,
             .blend = look.blend}};
}

} // namespace

void draw_shadow(const Stage& stage, ActorId id, Canvas& canvas, Point at) {
    const StageState& s = state_of(stage);
    const Look& look = s.looks.look(id.slot);
    if (look.shadow.a == 0) return;
    const BodyView body = stage.world()[id];
    const Rect box = body.box();
    double width = box.width;
    double bottom = box.bottom();
    Point feet = at + rounded(Vec2{box.center().x, bottom} - body.position());
    if (is_isometric(s.projection)) { // in the middle of the diamond that its box makes
        const Rect upright = upright_box(stage, id);
        width = offset_on_screen(s.projection, {box.width, -box.height}).x;
        bottom = s.projection.to_screen(box.center()).y;
        feet =
            at + rounded(Vec2{upright.center().x, upright.bottom() - (box.width + box.height) / 4});
    }
    const double radius =
        std::min(width / 2 * std::abs(look.scale.x) * perspective_scale(s, bottom) + 1, 512.0);
    const int rows = std::max(rounded(radius / 3), 1);
    for (int row = -rows; row < rows; ++row) {
        const double height = (row + 0.5) / rows;
        const int half = rounded(radius * std::sqrt(1 - height * height));
        canvas.fill_rect({feet.x - half, feet.y - 1 + row, 2 * half, 1}, look.shadow);
    }
}

Placed plain_pose(const Stage& stage, ActorId id, Point at) {
    const StageState& s = state_of(stage);
    const ActorRecord& record = s.actors[id.slot];
    if (record.has(own_look) || s.depth.perspective) return {};
    const Picture* picture = picture_of(s, id.slot);
    if (picture == nullptr || !is_flipped(s, record)) return {picture, at};
    return {picture, at + Point{mirror_shift(stage, id, picture->size()), 0}, true};
}

void draw_actor(const Stage& stage, ActorId id, Canvas& canvas, Point at, const Palette* palette) {
    if (const Placed plain = plain_pose(stage, id, at);
        plain.picture != nullptr && palette == nullptr)
        return canvas.draw({&plain, 1});
    const Picture* picture = picture_of(state_of(stage), id.slot);
    if (picture == nullptr || picture->size().empty()) return;
    Pose pose = pose_of(stage, id, picture->size());
    if (pose.style.palette == nullptr) pose.style.palette = palette;
    canvas.draw_exact(*picture, to_vec(at) + pose.place, pose.style);
}

Rect as_drawn(const ActorView& actor, Rect in_frame) {
    const Size frame = actor.character()->sprite->size;
    const auto [place, style] = pose_of(actor.stage(), actor.id(), frame);
    const Vec2 size = to_vec(style.flip.diagonal ? Size{frame.height, frame.width} : frame);
    std::array corners = corners_of(in_frame);
    for (Vec2& p : corners) {
        if (style.flip.diagonal) p = {p.y, p.x};
        p = Vec2{style.flip.x ? size.x - p.x : p.x, style.flip.y ? size.y - p.y : p.y} -
            style.pivot;
        p = {p.x * style.scale.x, p.y * style.scale.y};
        p = place + (style.turn == 0 ? p : rotated(p, style.turn));
    }
    const Layout& projection = state_of(actor.stage()).projection;
    if (!is_isometric(projection)) return ground_under(projection, corners).moved(actor.position());
    for (Vec2& p : corners) p += to_vec(picture_corner(actor.stage(), actor.id()));
    return ground_under(projection, corners);
}

} // namespace detail

using namespace detail;

void defaults::render(ActorView actor, Canvas& canvas, Point at) {
    draw_actor(actor.stage(), actor.stage()[actor.id()].id(), canvas, at, nullptr);
}

void Actor::wear(const Picture& picture) const {
    state_of(stage()).looks.edit_worn(slot(), record_of(*this)) = {picture};
}

void Actor::wear(TileRef tile, Size block) const {
    const Worn worn{block_of(stage().map(), tile, block), block == Size{1, 1} ? tile : TileRef(),
                    tile.flip()};
    state_of(stage()).looks.edit_worn(slot(), record_of(*this)) = worn;
    if (record_of(*this).has(own_tags) || character() != nullptr) return;
    Tags tags;
    for (const std::string& name : default_tags(stage().map().tile(tile), false))
        tags |= stage().tag(name);
    Body::set_tags(tags);
}

Look& Actor::look() const {
    StageState& s = state_of(stage());
    s.slices.note_change(id());
    return s.looks.edit_look(slot(), record_of(*this));
}

} // namespace troupe
