// The Keep: win back the crown from the Slime King, alone or with a friend. The rooms are the
// levels of assets/keep.ldtk, which also has their lights and looping sounds.
//
//   quest.cpp    the heroes                  items.cpp    the bag and the shop, from items.csv
//   fight.cpp    swords and monsters         hud.cpp      hearts, hints and buttons
//   things.cpp   chests, doors and coins     screens.cpp  the title, the pause and the endings
//   talk.cpp     what keep.yarn can do       slots.cpp    three saves, and the hero's name
//
// A language model made the Russian of assets/translations/ru.po.
#include "keep.hpp"

int main(int argc, char** argv) {
    return troupe::run<troupe::ScenesFrom<keep::Title>>(keep::settings(), argc, argv);
}
