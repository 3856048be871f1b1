// Showtime: run to the circus tent, four times over. The levels, the art and how everyone moves
// are in assets/. level.cpp has the rules, cast.cpp what moves by itself, king.cpp the boss, and
// screens.cpp the menus.
#include "showtime.hpp"

int main(int argc, char** argv) {
    using namespace troupe;
    return run<ScenesFrom<showtime::Title>>(
        {.title = "Showtime",
         .id = "showtime",
         // Both of these pause, so a phone needs only one.
         .touch = {{"back", "Menu"}, {.action = "start", .shown = TouchControl::Shown::never}}},
        argc, argv);
}
