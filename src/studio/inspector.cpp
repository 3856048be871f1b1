#include "studio/inspector.hpp"

#include "studio/overlay.hpp"

#include <fmt/format.h>

namespace troupe::detail {
namespace {

constexpr Color cell_color = rgb(0x40c8ff);
constexpr Color one_way_color = rgb(0xffe040);
constexpr Color body_color = rgb(0x60ff80);
constexpr Color contact_color = rgb(0xff4070);

class Shapes {
public:
    Shapes(Canvas& canvas, const Stage& stage, Size size, int scale)
        : canvas_(canvas), world_(stage.world()), view_(to_rect(stage.camera().view(world_, size))),
          scale_(scale * stage.camera().scale()) {}

    void draw() {
        for (const Point cell : world_.cells_in(view_)) {
            for (const CellPart& part : world_.cell_parts(world_.cell(cell))) draw_part(cell, part);
        }
        for (const BodyId id : world_.bodies_in(view_)) draw_body(world_[id]);
    }

private:
    Point shown(Vec2 at) const { return rounded((at - view_.corner()) * scale_); }
    Area area_of(Rect box) const {
        const Point corner = shown(box.corner());
        const Point size = shown(box.corner() + box.size()) - corner;
        return {corner.x, corner.y, std::max(size.x, 1), std::max(size.y, 1)};
    }

    void draw_part(Point cell, const CellPart& part) {
        const Rect whole = world_.cell_box(cell);
        const Rect box = part.box ? part.box->moved(whole.corner()) : whole;
        const Slope top = part.slope.value_or(Slope{box.height, box.height});
        const std::array corners{shown({box.x, box.bottom() - top.left}),
                                 shown({box.right(), box.bottom() - top.right}),
                                 shown({box.right(), box.bottom()}), shown({box.x, box.bottom()})};
        if (part.one_way) return canvas_.line(corners[0], corners[1], one_way_color);
        canvas_.polygon(corners, cell_color.with_alpha(170));
    }

    void draw_body(const BodyView& body) {
        const Area box = area_of(body.box());
        canvas_.rect(box, body.def().one_way ? one_way_color : body_color);
        const Sides sides = body.sides();
        if (sides.left) canvas_.fill_rect({box.x, box.y, 2, box.height}, contact_color);
        if (sides.right) canvas_.fill_rect({box.right() - 2, box.y, 2, box.height}, contact_color);
        if (sides.above) canvas_.fill_rect({box.x, box.y, box.width, 2}, contact_color);
        if (sides.below) canvas_.fill_rect({box.x, box.bottom() - 2, box.width, 2}, contact_color);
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
    Rect view_;
    double scale_;
};

} // namespace

void draw_shapes(Canvas& canvas, const Stage& stage, Size size, int scale) {
    Shapes(canvas, stage, size, scale).draw();
}

std::string describe_actor_at(const Stage& stage, Size size, Point at) {
    // The smallest, since a zone may lie over everything.
    std::optional<ActorView> best;
    const auto area = [](const ActorView& actor) { return actor.box().width * actor.box().height; };
    for (const BodyId id : stage.world().bodies_near({stage.to_world(at, size), 2})) {
        const std::optional<ActorView> actor = stage.find(id);
        if (actor && (!best || area(*actor) < area(*best))) best = actor;
    }
    if (!best) return "";
    return fmt::format("the actor in slot {}{}\ntouched: [{}]", best->id().slot,
                       tree_of(best->described(), 40, 68),
                       fmt::join(stage.world().tag_names(best->touched()), ", "));
}

} // namespace troupe::detail
