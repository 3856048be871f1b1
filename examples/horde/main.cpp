// Last Light: last the night against thousands of bats and ghosts. You only walk; the wand aims
// itself. arena.cpp has the rules, and screens.cpp the menus and upgrades.
#include "horde.hpp"

int main(int argc, char** argv) {
    using namespace troupe;
    return run<ScenesFrom<horde::Title>>(
        {.title = "Last Light", .size = horde::screen, .id = "last-light"}, argc, argv);
}
