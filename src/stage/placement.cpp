// From a map object to an actor's position, box and look. All is worked out on the screen, where
// the editor shows it, and only then taken to the world.
#include "stage/placement.hpp"

#include "content/collision.hpp"
#include "stage/children.hpp"
#include "stage/pose.hpp"

#include <troupe/core/trig.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

// To the world's own fineness, so that a quarter turn leaves whole numbers whole.
Vec2 snapped(Vec2 p) { return {std::round(p.x * 4096) / 4096, std::round(p.y * 4096) / 4096}; }

Rect snapped(Rect box) {
    const Vec2 corner = snapped(box.corner());
    const Vec2 size = snapped(box.size());
    return {corner.x, corner.y, size.x, size.y};
}

Rect box_around(std::span<const Vec2> points) { return snapped(ground_under({}, points)); }

/// A picture on the screen.
struct ShownPicture {
    Rect own;  // its pixels
    Rect area; // what they fill, before the turn
    Flip flip;
    Vec2 pivot;
    double turn = 0;

    Vec2 place(Vec2 spot) const {
        Vec2 share{(spot.x - own.x) / own.width, (spot.y - own.y) / own.height};
        if (own.empty()) share = {};
        if (flip.diagonal) share = {share.y, share.x};
        const Vec2 p = area.corner() + Vec2{(flip.x ? 1 - share.x : share.x) * area.width,
                                            (flip.y ? 1 - share.y : share.y) * area.height};
        return turn == 0 ? p : pivot + rotated(p - pivot, turn);
    }
    Rect box_of(Rect part) const {
        std::array corners = corners_of(part);
        for (Vec2& corner : corners) corner = place(corner);
        return box_around(corners);
    }
};

ShownPicture shown_tile(const Map& map, const Decal& decal) {
    const Size size = map.frame_of(decal.tile, 0).picture.size();
    return {to_rect(Area::of({}, size.empty() ? Size{1, 1} : size)), decal.box, decal.tile.flip(),
            decal.pivot, decal.turn};
}

// A sprite is never stretched: it stands on the bottom middle of the object's picture.
ShownPicture standing_in(ShownPicture frame, Rect own) {
    const Vec2 size = frame.flip.diagonal ? Vec2{own.height, own.width} : own.size();
    frame.own = own;
    frame.area = {frame.area.center().x - size.x / 2,
                  frame.flip.y ? frame.area.y : frame.area.bottom() - size.y, size.x, size.y};
    return frame;
}

// On whole pixels, as the shapes of walls are.
std::vector<Vec2> corners_of_shapes(const Map& map, const MapObject& object) {
    std::vector<Vec2> corners;
    for (const MapObject& shape : map.tile(object.tile).collision) {
        if (!is_collision_shape(shape)) continue;
        for (const Vec2 corner : shape_on_object(map, object, shape))
            corners.push_back(to_vec(rounded(snapped(corner))));
    }
    return corners;
}

class Placement {
public:
    Placement(Stage& stage, CharacterId character, const MapObject& object, int layer)
        : stage_(stage), s_(state_of(stage)), compiled_(*s_.characters.at(character).compiled),
          character_(*compiled_.source), object_(object),
          box_{compiled_.body.offset.x, compiled_.body.offset.y, compiled_.body.size.x,
               compiled_.body.size.y},
          def_{.character = character, .layer = layer} {}

    Actor spawn(const Decal* decal) {
        if (object_.tile) {
            const Decal frame = stage_.map().decal_of(object_);
            const Decal& picture = decal != nullptr ? *decal : frame;
            return spawn_on_picture(shown_tile(stage_.map(), frame), &picture);
        }
        if (!character_.sprite && !character_.box) return spawn_as_zone();
        if (!object_.points.empty() || object_.box().empty()) return spawn_on_point();
        return spawn_on_picture({{}, object_.box(), {}, object_.at, object_.turn}, nullptr);
    }

private:
    bool on_ground() const { return is_isometric(s_.projection); }

    void give_box(Rect box, Vec2 corner) {
        def_.at = on_ground() ? box.center() : corner;
        def_.box = box.moved(-def_.at);
    }

    Actor spawn_as_zone() {
        const Rect box = snapped(ground_under(s_.projection, object_.outline()));
        give_box(box, box.corner());
        return stage_.spawn(def_);
    }

    // A path starts at its first point. A rectangle on isometric ground has become a polygon.
    Actor spawn_on_point() {
        const Rect area = object_.box();
        Vec2 spot = object_.points.empty() ? Vec2{area.center().x, area.bottom()}
                                           : object_.outline().front();
        if (on_ground() && object_.size != Vec2{}) spot = box_around(object_.outline()).center();
        def_.at = on_ground() ? s_.projection.to_grid(spot)
                              : to_vec(rounded(spot - Vec2{box_.center().x, box_.bottom()}));
        return stage_.spawn(def_);
    }

    Actor spawn_on_picture(const ShownPicture& frame, const Decal* tile) {
        const auto& sprite = character_.sprite;
        ShownPicture shown = sprite ? standing_in(frame, to_rect(Area::of({}, sprite->size)))
                             : tile != nullptr ? shown_tile(stage_.map(), *tile)
                                               : standing_in(frame, box_);
        shown.flip.x = shown.flip.x && !has_art_for_each_side();
        place_body(frame, shown);

        const Actor actor = stage_.spawn(def_);
        if (tile != nullptr) face_as_tile(actor);
        actor.restart_animation();
        if (!sprite && tile == nullptr) return actor;

        const bool mirrored = shown.flip.x && is_flipped(s_, record_of(actor));
        const Flip flip{shown.flip.x && !mirrored, shown.flip.y, shown.flip.diagonal};
        if (!sprite) actor.wear(tile->tile.flipped(flip));
        if (!sprite) actor.look().alpha = tile->alpha;
        if (sprite && flip != Flip{}) actor.look().flip = flip;
        if (shown.turn != 0) actor.look().turn = shown.turn;
        place_picture(actor, shown, mirrored);
        return actor;
    }

    // Bodies do not turn, so each gets the box around what the editor shows.
    void place_body(const ShownPicture& frame, ShownPicture& shown) {
        if (!character_.box && has_collision_shapes(stage_.map().tile(object_.tile))) {
            Rect box =
                snapped(ground_under(s_.projection, corners_of_shapes(stage_.map(), object_)));
            box = {box.x, box.y, std::max(box.width, 1.0), std::max(box.height, 1.0)};
            return give_box(box, to_vec(rounded(shown.box_of(shown.own).corner())));
        }
        const bool has_box = character_.sprite || character_.box;
        Rect box = has_box ? shown.box_of(box_) : frame.box_of(frame.own);
        // A box that has only moved stays the character's, and so follows a change to its file.
        const bool only_moved = has_box && box.size() == snapped(box_.size());
        const Vec2 corner = only_moved ? box.corner() - box_.corner() : box.corner();
        const Vec2 spot = to_vec(rounded(corner));
        if (only_moved) {
            box = box.moved(spot - corner);
            shown.area = shown.area.moved(spot - corner);
            shown.pivot += spot - corner;
        }
        if (on_ground()) {
            const Rect square = footprint(s_.projection, box);
            box = square.moved(s_.projection.to_grid({box.center().x, box.bottom()}) +
                               square.corner());
        }
        give_box(box, spot);
        if (only_moved) def_.box.reset();
    }

    bool has_art_for_each_side() const {
        using namespace state;
        const States sides = face_left | face_right | moving_left | moving_right;
        return !compiled_.mirror.any(facing) &&
               (compiled_.animations.relevant | compiled_.mirror).any(sides);
    }

    // A tile is taken to show the art, which faces right unless that is when it is mirrored.
    void face_as_tile(Actor actor) const {
        const bool art_faces_left = compiled_.mirror == state::face_right;
        if (object_.tile.flip().x) {
            actor.face(art_faces_left ? state::face_right : state::face_left);
        } else if (art_faces_left && actor.is(state::face_right) &&
                   std::ranges::count(character_.start, "face_right") == 0) {
            actor.face(state::face_left);
        }
    }

    // An actor is mirrored and turned about its box, so this is where that takes the picture from.
    void place_picture(Actor actor, const ShownPicture& shown, bool mirrored) {
        const Vec2 corner = to_vec(picture_corner(stage_, actor.id()));
        const Vec2 axis = upright_box(stage_, actor.id()).center();
        Vec2 middle = shown.place(shown.own.center()) - corner;
        if (shown.turn != 0) middle = axis + rotated(middle - axis, -shown.turn);
        if (mirrored) middle.x = rounded(2 * mirror_axis(stage_, actor.id())) - middle.x;
        const Vec2 from = snapped(middle - shown.area.size() / 2);
        const Vec2 stretch = character_.sprite ? Vec2{} : shown.area.size();
        if (from == Vec2{} && stretch == Vec2{}) return;
        s_.looks.edit_worn(actor.id().slot, record_of(actor)).area = {from.x, from.y, stretch.x,
                                                                      stretch.y};
    }

    Stage& stage_;
    StageState& s_;
    const CompiledCharacter& compiled_;
    const Character& character_;
    const MapObject& object_;
    Rect box_; // the character's, in its picture
    ActorDef def_;
};

} // namespace

Actor spawn_as_shown(Stage& stage, CharacterId character, const MapObject& object,
                     const Decal* decal, int layer) {
    return Placement(stage, character, object, layer).spawn(decal);
}

} // namespace troupe::detail
