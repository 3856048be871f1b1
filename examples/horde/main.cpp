// Last Light: last the night against thousands of bats and ghosts. You only walk; the wand aims
// itself. arena.cpp has the rules, and screens.cpp the menus and upgrades.
//
// `horde siege=20000` goes straight to a stress test with that many.
#include "horde.hpp"

using namespace troupe;

namespace {

/// Gives way at once to the scene that the flag asks for.
struct Launch {
    explicit Launch(Context& ctx) {
        const int enemies = ctx.flag<int>("siege");
        scenes(ctx).pop();
        enemies > 0 ? scenes(ctx).push<horde::Siege>(enemies) : scenes(ctx).push<horde::Title>();
    }
    static void tick(Context& /*ctx*/) {}
    static void draw(Canvas& /*canvas*/) {}
};

} // namespace

int main(int argc, char** argv) {
    return run<ScenesFrom<Launch>>(
        {.title = "Last Light",
         .size = horde::screen,
         .id = "last-light",
         .flags = {{"siege", 0, "Go straight to a stress test with this many enemies"}},
         // Both of these pause, so a phone needs only one.
         .touch = {{"back", "Menu"}, {.action = "start", .shown = TouchControl::Shown::never}}},
        argc, argv);
}
