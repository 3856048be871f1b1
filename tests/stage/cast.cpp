#include "stage/cast.hpp"
#include "context/driver.hpp"

namespace troupe::test {

std::shared_ptr<const Sprite> test_sprite() {
    Sprite sprite{.size = {4, 4},
                  .animations = {{"idle", 0, 0}, {"run", 1, 6}, {"swing", 7, 9}},
                  .boxes = {{"hit", {{8, {3, 1, 5, 2}, Point{1, 1}}, {9, {}}}}}};
    for (int frame = 0; frame < 10; ++frame) {
        Image image({4, 4}, white);
        image.set({frame % 4, frame / 4}, red);
        sprite.frames.push_back({Picture(image), 50});
    }
    return std::make_shared<const Sprite>(sprite);
}

void Cast::tick(int count) {
    for (int i = 0; i < count; ++i) detail::ContextDriver::tick(ctx, play, devices.take_frame());
}

void Cast::hold(std::string_view action, bool down, int player) {
    devices.set_action(devices.map().action(action), player, down);
}

Actor Cast::box(Vec2 at, std::string_view tag) {
    return stage.spawn(
        {.at = at, .box = Rect{0, 0, 8, 8}, .tags = tag.empty() ? Tags{} : stage.tag(tag)});
}

Actor Cast::block(Rect area, bool one_way) {
    const Actor actor = stage.spawn(
        {.at = area.corner(), .box = area.moved(-area.corner()), .tags = stage.tag("wall")});
    actor.set_prop(true);
    actor.set_one_way(one_way);
    return actor;
}

Actor Cast::add(Character character, Vec2 at) {
    character.name += std::to_string(stage.world().body_count());
    return stage.spawn(stage.add_character(character), at);
}

Character Cast::runner() {
    return {.name = "runner",
            .sprite = test_sprite(),
            .tuning = {.speed = {60, 60}},
            .states = {"attacking"},
            .mirror = "face_left",
            .animations = {{.when = {"attacking"}, .play = "swing", .loop = false},
                           {.when = {"moving_left"}, .play = "run"},
                           {.when = {"moving_right"}, .play = "run"},
                           {.when = {"alive"}, .play = "idle"}}};
}

Image Cast::drawn(double slice, const DrawFilter& filter) const {
    Image image(ctx.size());
    Canvas canvas(image);
    stage.draw(canvas, slice, filter);
    return image;
}

} // namespace troupe::test
