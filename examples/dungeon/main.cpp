// The Keep: win back the crown from the Slime King, alone or with a friend. The rooms are the
// levels of assets/keep.ldtk, which also has their lights and looping sounds. quest.cpp looks after
// the heroes, fight.cpp has swords and monsters, things.cpp chests, doors and plates, and
// screens.cpp the menus.
#include "keep.hpp"

int main(int argc, char** argv) {
    using namespace troupe;
    ControlMap controls;
    controls.unbind({Key::w, Key::a, Key::s, Key::d, Key::e});
    controls.bind("up", {Key::w}, 1).bind("left", {Key::a}, 1).bind("down", {Key::s}, 1);
    controls.bind("right", {Key::d}, 1).bind("action", {Key::f}, 1).bind("jump", {Key::g}, 1);
    return run<ScenesFrom<keep::Title>>(
        {.title = "The Keep", .background = keep::ink, .controls = controls, .id = "keep"}, argc,
        argv);
}
