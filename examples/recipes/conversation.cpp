// An owl whose lines are in conversation/owl.yarn. Action talks to it, and it remembers.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Wood {
    Stage stage;
    int mice = 2;
    TROUPE_FIELDS(stage, mice)

    explicit Wood(Context& ctx) {
        stage.spawn(
            {.at = {60, 4}, .name = "owl", .picture = ctx.assets().picture("portraits/owl.png")});
    }

    static YarnBindings bindings() {
        return YarnBindings()
            .function("mice", [](Context& ctx) { return ctx.game<Wood>().mice; })
            .command("eat", [](Context& ctx, int count) { ctx.game<Wood>().mice -= count; })
            .command("fly",
                     [](Context&, double x) { return Sequence().move_to("owl", {x, 36}, 30); })
            .stage<&Wood::stage>();
    }

    void tick(Context& ctx) {
        if (ctx.input().pressed("action"))
            scenes(ctx).push<Conversation>("owl.yarn", "Owl", ConversationDef{bindings()});
        stage.tick(ctx);
    }
    void draw(Canvas& canvas, double slice) const {
        stage.draw(canvas, slice);
        canvas.text({4, 4}, fmt::format("Mice: {}", mice));
    }
};

int main(int argc, char** argv) {
    return run<ScenesFrom<Wood>>(
        {.title = "Conversation", .size = {240, 135}, .background = rgb(0x2b2848)}, argc, argv);
}
