// Offline, two players share a split screen. Online, each machine shows only its own player.
// Enter opens the lobby, which needs a `troupe relay`.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Park {
    Stage stage;
    std::array<ActorId, 4> walkers{};
    TROUPE_FIELDS(stage, walkers)

    explicit Park(Context& ctx) {
        const Picture bush(Image({8, 8}, rgb(0x3e7a4c)));
        for (int i = 0; i < 200; ++i)
            stage.spawn({.at = {ctx.random().real(-320, 320), 2.0 * i - 200}, .picture = bush});
        // A fixed split would go on showing a spectator the view of a player who has left.
        stage.split_screen(ctx.is_online() ? Split::when_apart : Split::side_by_side);
        for (int player = 0; player < 2 && !ctx.is_online(); ++player) enter(player);
    }

    void enter(int player) {
        const Color coat = std::array{rgb(0xe0524d), rgb(0xffd166), rgb(0x68c0ff), white}[player];
        walkers[player] =
            stage
                .spawn({.character = stage.add_character({.tuning = {.speed = {70, 70}}}),
                        .at = {48.0 * player, 0},
                        .picture = Picture(Image({8, 8}, coat))})
                .id();
        stage.control(walkers[player], TopDown{}, player);
    }

    void tick(Context& ctx) {
        const Input input = ctx.input();
        for (int player = 0; player < 4; ++player) {
            if (input.left(player) && stage.contains(walkers[player]))
                stage[walkers[player]].remove();
            if (input.joined(player) && input.present(player)) enter(player);
            if (input.pressed("start", player)) open_local_for<Lobby>(ctx, player);
        }
        stage.tick(ctx);
    }

    void draw(Canvas& canvas, const Context& ctx, double slice) const {
        // Nobody is local offline, or for a spectator, and then the screen is split.
        stage.draw(canvas, slice, {.player = ctx.local_player()});
        for (int player = 0; player < 4; ++player) {
            if (!ctx.input().present(player)) continue;
            const Color color = player == ctx.local_player() ? rgb(0xffd166) : white;
            canvas.text({4, 2 + 11 * player}, ctx.input().name(player), {.color = color});
        }
        canvas.text({4, 167}, "Enter: the lobby");
    }
};

int main(int argc, char** argv) {
    ControlMap controls;
    controls.bind("up", {Key::i}, 1).bind("left", {Key::j}, 1);
    controls.bind("down", {Key::k}, 1).bind("right", {Key::l}, 1);
    return run<Park>({.title = "Park",
                      .background = rgb(0x23402f),
                      .controls = controls,
                      .id = "park",
                      .relays = {"localhost:7777"},
                      .seats = 4},
                     argc, argv);
}
