#include "stage/pose.hpp"

#include "content/collision.hpp"
#include "stage/family.hpp"

#include <algorithm>
#include <cmath>

namespace troupe {
namespace detail {

const Picture* picture_of(const StageState& s, Slot slot) {
    const ActorRecord& record = s.actors[slot];
    if (record.has(dressed)) {
        const ActorExtra& extra = s.extra(slot);
        if (extra.tile) return &s.level.map().frame_of(extra.tile, s.milliseconds()).picture;
        if (!extra.picture.size().empty()) return &extra.picture;
    }
    if (record.clip < 0) return nullptr;
    return &s.role(record).repertoire->character->sprite->frames[record.frame].picture;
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

namespace {

double perspective_scale(const StageState& s, double feet) {
    const auto& band = s.perspective;
    if (!band) return 1;
    const double depth = std::clamp((feet - band->top) / (band->bottom - band->top), 0.0, 1.0);
    return band->top_scale + (band->bottom_scale - band->top_scale) * depth;
}

} // namespace

void draw_shadow(const Stage& stage, ActorId id, Canvas& canvas, Point at) {
    const StageState& s = state_of(stage);
    const Look& look = s.extra(id.slot).look;
    if (look.shadow.a == 0) return;
    const BodyView body = stage.world()[id];
    const Rect box = body.box();
    const double radius = std::min(
        box.width / 2 * std::abs(look.scale.x) * perspective_scale(s, box.bottom()) + 1, 512.0);
    const Point feet = at + rounded(Vec2{box.center().x, box.bottom()} - body.position());
    const int rows = std::max(rounded(radius / 3), 1);
    for (int row = -rows; row < rows; ++row) {
        const double height = (row + 0.5) / rows;
        const int half = rounded(radius * std::sqrt(1 - height * height));
        canvas.fill_rect({feet.x - half, feet.y - 1 + row, 2 * half, 1}, look.shadow);
    }
}

void draw_actor(const Stage& stage, ActorId id, Canvas& canvas, Point at, const Palette* palette) {
    const StageState& s = state_of(stage);
    const ActorRecord& record = s.actors[id.slot];
    const Picture* picture = picture_of(s, id.slot);
    if (picture == nullptr || picture->size().empty()) return;
    const Size size = picture->size();
    const bool mirror = is_mirrored(s, record);
    // About the box, not the frame: a frame that is wide for a sword's sake keeps its body in
    // place.
    const int shift = mirror ? rounded(2 * mirror_axis(stage, id)) - size.width : 0;
    if (!record.has(dressed) && !s.perspective && palette == nullptr) {
        return canvas.draw_flipped(*picture, at + Point{shift, 0}, {.x = mirror});
    }

    const ActorExtra& extra = s.extra(id.slot);
    const Look& look = extra.look;
    const BodyView body = stage.world()[id];
    const Rect box =
        body.box().empty() ? to_rect(Area::of({}, size)) : body.box().moved(-body.position());
    const Vec2 scale = look.scale * perspective_scale(s, body.position().y + box.bottom());
    // Scaled about its feet, then turned about where that has put its middle.
    const Vec2 middle = box.center();
    const Vec2 placed = to_vec(at) + Vec2{middle.x, box.bottom() - box.height / 2 * scale.y};
    const Rect area =
        extra.worn_area.empty() ? to_rect(Area::of({shift, 0}, size)) : extra.worn_area;
    const Vec2 stretch{area.width / size.width, area.height / size.height};
    const Flip flip{(look.flip.x != extra.worn_flip.x) != mirror, look.flip.y != extra.worn_flip.y,
                    look.flip.diagonal != extra.worn_flip.diagonal};
    canvas.draw_exact(*picture, placed,
                      {.flip = flip,
                       .pivot = {(middle.x - area.x) / stretch.x, (middle.y - area.y) / stretch.y},
                       .scale = {scale.x * stretch.x, scale.y * stretch.y},
                       .turn = look.turn,
                       .palette = look.palette ? look.palette.get() : palette,
                       .tint = look.tint,
                       .flash = look.flash,
                       .alpha = look.alpha,
                       .blend = look.blend});
}

} // namespace detail

using namespace detail;

void defaults::render(ActorView actor, Canvas& canvas, Point at) {
    draw_actor(actor.stage(), actor.stage()[actor.id()].id(), canvas, at, nullptr);
}

void Actor::wear(const Picture& picture) const {
    record_of(*this).set(dressed, true);
    ActorExtra& extra = state_of(stage()).extra(slot());
    extra.picture = picture;
    extra.tile = {};
    extra.worn_flip = {};
    extra.worn_area = {};
}

void Actor::wear(TileRef tile, Size block) const {
    wear(block_of(stage().map(), tile, block));
    ActorExtra& extra = state_of(stage()).extra(slot());
    extra.tile = block == Size{1, 1} ? tile : TileRef();
    extra.worn_flip = tile.flip();
    if (record_of(*this).has(own_tags) || character() != nullptr) return;
    Tags tags;
    for (const std::string& name : default_tags(stage().map().tile(tile), false))
        tags |= stage().tag(name);
    Body::set_tags(tags);
}

Look& Actor::look() const {
    record_of(*this).set(dressed, true);
    return state_of(stage()).extra(slot()).look;
}

} // namespace troupe
