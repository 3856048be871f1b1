#include "game.hpp"

#include <troupe/testing.hpp>

int main() {
    TestRun<Game> run({settings});
    run.hold("right");
    run.step(10);
    if (run->ball.x == 170) return 0;
    std::puts("holding right should move the ball");
    return 1;
}
