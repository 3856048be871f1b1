#pragma once

#include <troupe/gfx/canvas.hpp>
#include <troupe/stage/context.hpp>

#include <functional>
#include <memory>
#include <string>

// A game is any type with `void tick(Context&)` and `void draw(Canvas&, double slice) const`. Its
// constructor may take the Context, `draw` may leave out the slice, and an optional
// `void hash(Hasher&) const` adds its own fields to the checksum.
namespace troupe {

/// What is the same in every run of a game.
struct Settings {
    std::string title = "Troupe";
    /// Of the canvas, in pixels. The window shows it at a whole scale.
    Size size{320, 180};
    /// Ticks a second.
    int rate = 60;
    /// What the canvas holds when `draw` begins.
    Color background = black;
    ControlMap controls{};
    /// The window's first scale. 0 takes what suits the screen.
    int scale = 0;
    bool full_screen = false;
    /// Without it, the folder that `troupe_add_game` was given.
    std::string assets{};
};

namespace detail {

class AnyGame {
public:
    virtual ~AnyGame() = default;

    virtual void tick(Context& ctx, InputFrame input, Hasher* checksum) = 0;
    virtual void draw(Canvas& canvas, double slice) const = 0;
    virtual void hash(Hasher& hasher) const = 0;
};

template <class Game>
class GameOf final : public AnyGame {
public:
    template <class... Args>
    explicit GameOf(Args&... args) : game(args...) {}

    void tick(Context& ctx, InputFrame input, Hasher* checksum) override {
        ctx.run_tick(game, std::move(input), checksum);
    }
    void draw(Canvas& canvas, double slice) const override {
        if constexpr (requires { game.draw(canvas); } && !requires { game.draw(canvas, slice); }) {
            game.draw(canvas);
        } else {
            game.draw(canvas, slice);
        }
    }
    void hash(Hasher& hasher) const override {
        if constexpr (requires(Game& any) { any.hash(hasher); }) game.hash(hasher);
    }

    Game game;
};

using MakeGame = std::function<std::unique_ptr<AnyGame>(Context&)>;

template <class Game, class... Args>
MakeGame maker_of(Args... args) {
    return [... args = std::move(args)](Context& ctx) {
        // An aggregate would take the context as its first field.
        if constexpr (!std::is_aggregate_v<Game> &&
                      std::is_constructible_v<Game, Context&, const Args&...>) {
            return std::make_unique<GameOf<Game>>(ctx, args...);
        } else {
            return std::make_unique<GameOf<Game>>(args...);
        }
    };
}

/// A template, so that it is compiled with the game's own definitions and not the engine's.
template <class Game>
Settings with_default_assets(Settings settings) {
#ifdef TROUPE_ASSETS
    if (settings.assets.empty()) settings.assets = TROUPE_ASSETS;
#endif
    return settings;
}

} // namespace detail
} // namespace troupe
