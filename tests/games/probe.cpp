// A game for measuring a real window, on the desktop and in the page.
//
// It prints its prompts when they change. Right makes the hero creep a sixth of a pixel, up and
// down flip the scaling and full screen, and jump rumbles. Action or a tap begins typing. Talk
// opens a dialogue. With `--print FILE`, it first prints the end of that asset, and with
// `--sign` a word in the player's language.
#include <troupe/troupe.hpp>

#include <utility>

using namespace troupe;

namespace {

struct Probe {
    Stage stage;
    ActorId hero;
    TextEdit name{40};
    bool is_typing = false;
    std::optional<DialogueBox> dialogue;
    int notches = 0;
    std::string last_pressed;
    TROUPE_FIELDS(stage, hero, name, is_typing, dialogue, notches, last_pressed)

    explicit Probe(Context& ctx) {
        if (const auto file = ctx.flag<std::string>("print"); !file.empty()) {
            const std::string& text = ctx.assets().bytes(file);
            fmt::print(stderr, "{} ends in {}\n", file, text.substr(text.size() - 8));
        }
        stage.spawn({.at = {20, 20}, .picture = Picture(Image({8, 8}, rgb(0xff0000)))});
        hero =
            stage.spawn({.box = Rect{0, 0, 8, 8}, .picture = Picture(Image({8, 8}, rgb(0x00ff00)))})
                .id();
        stage.camera().follow(hero);
        stage.camera().smoothing = 0;
    }

    void tick(Context& ctx) {
        if (ctx.tick() == 0 && ctx.flag<bool>("sign"))
            fmt::print(stderr, "sign: {}\n", ctx.tr_in("a shop's sign", "Open").plain());
        const Input input = ctx.input();
        const bool creeps = input.pressed("right");
        stage[hero].set_velocity({creeps ? ctx.rate() / 6.0 : 0, 0});
        stage.tick(ctx);
        if (input.pressed("up"))
            ctx.set_scaling(ctx.scaling() == Scaling::whole ? Scaling::fitted : Scaling::whole);
        if (input.pressed("down")) ctx.set_full_screen(!ctx.full_screen());
        if (input.pressed("start")) ctx.set_vsync(!ctx.vsync());
        if (input.pressed("jump")) ctx.rumble({.low = 1, .high = 0.25, .seconds = 0.1});
        if (input.pressed("action") || (input.uses_touch() && input.released("click")))
            is_typing = true;
        if (name.apply(input.typing()) == EditKey::enter) is_typing = false;
        if (is_typing) ctx.ask_for_text({20, 60, 100, 10});
        if (input.pressed("quit")) ctx.quit();
        if (input.pressed("talk")) dialogue.emplace(ctx, "", "Hello");
        if (dialogue) dialogue->tick(ctx);
        notches += input.wheel();
        if (const auto source = input.any_pressed()) last_pressed = source->name();
    }

    void draw(Canvas& canvas, const Context& ctx, double slice) const {
        stage.draw(canvas, slice);
        canvas.fill_rect({4, 4, 10, 4}, rgb(0x0000ff));
        canvas.fill_rect({4, 80, 10, 4}, white.with_alpha(128));
        canvas.detailed().fill_rect({61, 13, 1, 9}, rgb(0xffff00));
        if (dialogue) dialogue->draw(canvas);

        static std::string said;
        const Point mouse = ctx.input().mouse();
        const Vec2 stick = ctx.input().stick();
        const std::string line = fmt::format(
            "wheel {}, pressed {}, stick {:.1f},{:.1f}, W is {}, jump is {}, mouse {},{}, full "
            "screen {}, vsync {}, touch {}, "
            "typing {} [{}|{}|{}]",
            notches, last_pressed, stick.x, stick.y, prompt(Key::w).name, prompt("jump").name,
            mouse.x, mouse.y, ctx.full_screen(), ctx.vsync(), ctx.input().uses_touch(), is_typing,
            name.before_caret(), name.composing(), name.after_caret());
        if (std::exchange(said, line) != line) fmt::print(stderr, "{}\n", line);
    }
};

} // namespace

int main(int argc, char** argv) {
    return run<Probe>(
        {.title = "Probe",
         .size = {160, 90},
         .background = rgb(0x2b2848),
         .controls = ControlMap()
                         .bind("talk", {Key::f2})
                         .bind("quit", {Key::q})
                         .bind("crouch", {Key::left_ctrl}),
         .scale = 6,
         .smooth_scrolling = true,
         .detail = 3,
         .id = "troupe-probe",
         .flags = {{"print", ""}, {"sign", false}},
         .touch = {{.action = "quit", .label = "<b>End", .at = Vec2{0.5, 0}, .size = 0.75}}},
        argc, argv);
}
