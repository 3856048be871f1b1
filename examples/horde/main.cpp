// Last Light: last the night against thousands of bats and ghosts. You only walk; the wand aims
// itself. arena.cpp has the rules, and screens.cpp the menus and upgrades.
//
// `horde siege=20000` goes straight to a stress test with that many.
#include "horde.hpp"

int main(int argc, char** argv) {
    using namespace troupe;
    const Settings settings{.title = "Last Light", .size = horde::screen, .id = "last-light"};
    if (int enemies = 0; argc > 1 && std::sscanf(argv[1], "siege=%7d", &enemies) == 1) {
        argv[1] = argv[0];
        return run<ScenesFrom<horde::Siege>>(settings, argc - 1, argv + 1, enemies);
    }
    return run<ScenesFrom<horde::Title>>(settings, argc, argv);
}
