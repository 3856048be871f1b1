#include "game.hpp"

#include <troupe/testing.hpp>

int main() {
    TestRun<Game> run({settings});
    run.hold("right");
    run.step(60);
    if (run->coins == 2) return 0;
    std::puts("running right for a second should find two coins");
    return 1;
}
