#include "studio/inspector.hpp"

#include "stage/pose.hpp"
#include "studio/overlay.hpp"
#include "world/access.hpp"

#include <troupe/core/names.hpp>

#include <fmt/format.h>

namespace troupe::detail {
namespace {

constexpr Color cell_color = rgb(0x40c8ff);
constexpr Color one_way_color = rgb(0xffe040);
constexpr Color body_color = rgb(0x60ff80);
constexpr Color hit_color = rgb(0xff8020);
constexpr Color hurt_color = rgb(0xd070ff);
constexpr Color contact_color = rgb(0xff4070);

class Shapes {
public:
    Shapes(Canvas& canvas, const Stage& stage, Area view, double scale)
        : canvas_(canvas), world_(stage.world()), projection_(state_of(stage).projection),
          view_(to_rect(view)), seen_(ground_under(projection_, corners_of(view_))), scale_(scale) {
    }

    template <class Wanted>
    void draw_cells(Wanted wanted) {
        for (const Point cell : WorldAccess::squares_in(world_, seen_)) {
            for (const CellPart& part : world_.cell_parts(world_.cell(cell))) {
                if (wanted(part)) draw_part(cell, part);
            }
        }
    }
    void draw_bodies() {
        for (const BodyId id : world_.bodies_in(seen_)) draw_body(world_[id]);
    }
    void draw_slices(const Stage& stage) {
        for (const ActorId id : state_of(stage).slices.near(stage, seen_)) {
            for (const SpriteBox& slice : stage[id].character()->sprite->boxes) {
                if (const auto box = stage[id].frame_box(slice.name)) draw_slice(slice.name, *box);
            }
        }
    }

private:
    Point shown(Vec2 at) const {
        return rounded((projection_.to_screen(at) - view_.corner()) * scale_);
    }
    Area area_of(Rect box) const {
        const Point corner = shown(box.corner());
        const Point size = shown(box.corner() + box.size()) - corner;
        return {corner.x, corner.y, std::max(size.x, 1), std::max(size.y, 1)};
    }

    void draw_part(Point cell, const CellPart& part) {
        const Rect whole = world_.grid().squares().box_of(cell);
        const Rect box = part.box ? part.box->moved(whole.corner()) : whole;
        const Slope top = part.slope.value_or(Slope{box.height, box.height});
        const std::array corners{shown({box.x, box.bottom() - top.left}),
                                 shown({box.right(), box.bottom() - top.right}),
                                 shown({box.right(), box.bottom()}), shown({box.x, box.bottom()})};
        if (part.one_way) return canvas_.line(corners[0], corners[1], one_way_color);
        if (box.empty()) return canvas_.line(corners[0], corners[2], cell_color);
        const Color color = cell_color.with_alpha(170);
        if (!part.slope && !is_isometric(projection_))
            return canvas_.fill_rect(area_of(box), color);
        canvas_.polygon(corners, color);
    }

    void draw_box(Rect rect, Color color, Sides sides) {
        const Area box = area_of(rect);
        canvas_.rect(box, color);
        if (sides.left) canvas_.fill_rect({box.x, box.y, 2, box.height}, contact_color);
        if (sides.right) canvas_.fill_rect({box.right() - 2, box.y, 2, box.height}, contact_color);
        if (sides.above) canvas_.fill_rect({box.x, box.y, box.width, 2}, contact_color);
        if (sides.below) canvas_.fill_rect({box.x, box.bottom() - 2, box.width, 2}, contact_color);
    }

    void draw_diamond(Rect box, Color color, Sides sides) {
        const std::array corners = corners_of(box);
        const std::array stopped{sides.above, sides.right, sides.below, sides.left};
        for (std::size_t i = 0; i < 4; ++i)
            canvas_.line(shown(corners[i]), shown(corners[(i + 1) % 4]),
                         stopped[i] ? contact_color : color);
    }

    void draw_slice(std::string_view name, Rect box) {
        const std::string word = lower_case(name);
        const Color color = word.starts_with("hit")    ? hit_color
                            : word.starts_with("hurt") ? hurt_color
                                                       : white.with_alpha(110);
        if (is_isometric(projection_)) return draw_diamond(box, color, {});
        draw_box(box, color, {});
    }

    void draw_body(const BodyView& body) {
        const Color color = body.def().one_way ? one_way_color : body_color;
        if (is_isometric(projection_)) {
            draw_diamond(body.box(), color, body.sides());
        } else {
            draw_box(body.box(), color, body.sides());
        }
        const Vec2 center = body.box().center();
        for (const BodyId other : body.met())
            canvas_.line(shown(center), shown(world_[other].box().center()), contact_color);
        for (const Contact& contact : body.contacts()) {
            if (!contact.ended)
                canvas_.line(shown(center), shown(center + contact.normal * 8), white);
        }
    }

    Canvas& canvas_;
    const World& world_;
    const Layout& projection_;
    Rect view_;
    Rect seen_; // in grid space
    double scale_;
};

// On isometric ground, a picture stands well clear of its body.
std::vector<BodyId> bodies_shown_at(const Stage& stage, Vec2 in_world) {
    std::vector<BodyId> found = stage.world().bodies_near({in_world, 2});
    const Layout& projection = state_of(stage).projection;
    if (!is_isometric(projection)) return found;
    for_each_actor(stage, [&](ActorId id) {
        const Rect box = upright_box(stage, id).moved(to_vec(picture_corner(stage, id)));
        if (box.contains(projection.to_screen(in_world))) found.push_back(id);
    });
    return found;
}

void draw_shapes(Canvas& canvas, const DrawnView& view, int scale) {
    Shapes shapes(canvas, view.stage, view.shot.view, scale * view.shot.scale);
    shapes.draw_cells([](const CellPart&) { return true; });
    shapes.draw_bodies();
    shapes.draw_slices(view.stage);
}

std::string describe_actor_at(const Stage& stage, Vec2 in_world) {
    // The smallest, since a zone may lie over everything.
    std::optional<ActorView> best;
    const auto area = [](const ActorView& actor) { return actor.box().width * actor.box().height; };
    for (const BodyId id : bodies_shown_at(stage, in_world)) {
        const std::optional<ActorView> actor = stage.find(id);
        if (actor && (!best || area(*actor) < area(*best))) best = actor;
    }
    if (!best) return "";
    return fmt::format("the actor in slot {}{}\ntouched: [{}]", best->id().slot,
                       tree_of(best->described(), 40, 68),
                       fmt::join(stage.world().tag_names(best->touched()), ", "));
}

} // namespace

Inspector::Inspector(Size frame, int scale, Point mouse)
    : scale_(scale), mouse_(mouse), shapes_({frame.width * scale, frame.height * scale}) {}

void Inspector::add(const DrawnView& view) {
    if (!view.in_frame) {
        // A few actors by themselves are more likely a mask than a picture.
        if (!view.filter.only) draw_shapes(view.canvas, view, 1);
        return;
    }
    const Area area = view.canvas.visible().moved(*view.in_frame);
    Canvas canvas =
        Canvas(shapes_)
            .clipped({area.x * scale_, area.y * scale_, area.width * scale_, area.height * scale_})
            .seen_from(rounded(to_vec(*view.in_frame) * -scale_));
    // A new view, such as a minimap, hides those under it. Another pass over the same one adds.
    if (std::ranges::count(areas_, area) == 0) {
        areas_.push_back(area);
        canvas.clear();
        if (area.contains(mouse_)) actor_.clear();
    }
    draw_shapes(canvas, view, scale_);
    if (!actor_.empty() || !area.contains(mouse_)) return;
    const Vec2 on_map =
        to_vec(view.shot.view.corner()) + to_vec(mouse_ - *view.in_frame) / view.shot.scale;
    actor_ = describe_actor_at(view.stage, state_of(view.stage).projection.to_grid(on_map));
}

void draw_walls(Canvas& canvas, const Stage& stage, Area view) {
    Shapes(canvas, stage, view, 1).draw_cells([](const CellPart& part) {
        return has_tag(part.names, "wall");
    });
}

} // namespace troupe::detail
