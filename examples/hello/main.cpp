#include <troupe/troupe.hpp>

using namespace troupe;

struct Hello {
    Point ball{160, 100};

    void tick(Context& ctx) { ball = ball + ctx.input().direction(); }

    void draw(Canvas& canvas) const {
        canvas.clear(rgb(0x2b2848));
        canvas.fill_circle(ball, 8, rgb(0xffd166));
        canvas.text({160, 40}, "Hello, Troupe!", {.align = Align::center, .scale = 2});
        canvas.text({160, 160}, "Move with ← ↑ → ↓", {.align = Align::center});
    }
};

int main(int argc, char** argv) { return run<Hello>({.title = "Hello"}, argc, argv); }
