#include "game.hpp"

int main(int argc, char** argv) { return run<Game>(settings, argc, argv); }
