// Prompts that show the player's own buttons, and a pad that rumbles. Press a key, or a pad.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Anvil {
    int blows = 0;
    TROUPE_FIELDS(blows)

    void tick(Context& ctx) {
        if (ctx.input().pressed("start")) scenes(ctx).push<Options>(Theme{}, rows());
        if (!ctx.input().pressed("action")) return;
        ++blows;
        ctx.rumble({.low = 1, .high = 0.3, .seconds = 0.2});
    }

    static Options::Rows rows() { return {{"Walk", "up"}, {"Strike", "action"}}; }

    // A prompt follows the device, the keyboard's layout and whatever the player has rebound.
    void draw(Canvas& canvas) const {
        int y = 12;
        for (const auto& [action, words] : {std::pair{"up", "Walk"},
                                            {"jump", "Jump"},
                                            {"action", "Strike"},
                                            {"click", "Look"},
                                            {"start", "Options"}}) {
            const Picture button = prompt(action).picture;
            canvas.draw(button, {90 - button.size().width, y});
            canvas.text({96, y}, words);
            y += 15;
        }
        canvas.text({100, 95}, fmt::format("{} blows with {}", blows, prompt("action").name),
                    {.color = rgb(0xffd166), .align = Align::center});
    }
};

int main(int argc, char** argv) {
    return run<ScenesFrom<Anvil>>(
        {.title = "Prompts", .size = {208, 117}, .background = rgb(0x2b2848)}, argc, argv);
}
