// A BMFont, a grid of digits, and a chain that takes what they lack from the built-in font.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Sampler {
    const Font* title = nullptr;
    const Font* score = nullptr;
    int points = 0;
    TROUPE_FIELDS(points)

    void tick(Context& ctx) {
        // Asked for in each tick, so that a font which is saved again shows at once.
        Assets& assets = ctx.assets();
        title = &assets.font("title.fnt");
        const Font& digits =
            assets.font("digits.png", {.cell = {8, 14}, .first = '0', .spacing = 1});
        score = &assets.font_chain({&digits});
        if (ctx.input().pressed("jump")) points += 1250;
    }

    void draw(Canvas& canvas) const {
        canvas.text({104, 6}, "LAVA TOWER",
                    {.align = Align::center, .outline = black, .font = title});
        canvas.text({104, 28}, fmt::format("Score: {:06} points", points),
                    {.color = rgb(0x5fe0b8), .align = Align::center, .font = score});
        canvas.text({8, 48},
                    "Příliš žluťoučký kůň. Zażółć gęślą jaźń. "
                    "Съешь же ещё этих мягких французских булок. "
                    "Ґанок, їжак, єнот. Ђурђевак, љубав, џеп. "
                    "What no font has is a box: 語",
                    {.width = 192, .shadow = black});
    }
};

int main(int argc, char** argv) {
    return run<Sampler>({.title = "Fonts", .size = {208, 117}, .background = rgb(0x2b2848)}, argc,
                        argv);
}
