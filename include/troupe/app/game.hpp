#pragma once

#include <troupe/core/error.hpp>
#include <troupe/gfx/canvas.hpp>
#include <troupe/stage/context.hpp>

#include <functional>
#include <memory>
#include <string>

#if __has_include(<troupe_assets.hpp>)
#include <troupe_assets.hpp> // from troupe_add_game
#endif

// A game is any type with `void tick(Context&)` and `void draw(Canvas&, double slice) const`. Its
// constructor may take the Context, `draw` may leave out the slice, and an optional
// `void hash(Hasher&) const` adds its own fields to the checksum. One that must not be copied has
// `static constexpr bool rewind = false`.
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
    /// Names the folder of its saves and recordings, so no other game may have it, and it must not
    /// change once the game is out. An export needs one; until then, the title stands in.
    std::string id{};
    /// The bytes that copies of the game may take up, for rewinding.
    std::size_t rewind_budget = std::size_t{256} << 20;
};

namespace detail {

class AnyGame {
public:
    virtual ~AnyGame() = default;

    virtual void tick(Context& ctx) = 0;
    virtual void draw(Canvas& canvas, double slice) const = 0;
    virtual void hash(Hasher& hasher) const = 0;
    virtual bool can_copy() const = 0;
    virtual std::unique_ptr<AnyGame> copy() const = 0;
};

template <class Game>
concept Rewinds = !requires { requires !Game::rewind; } && std::is_copy_constructible_v<Game>;

template <class Game>
class GameOf final : public AnyGame {
public:
    template <class... Args>
    explicit GameOf(Args&... args) : game(args...) {}

    void tick(Context& ctx) override { ctx.tick_part(game); }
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
    bool can_copy() const override {
        if constexpr (requires { game.can_copy(); }) {
            return Rewinds<Game> && game.can_copy();
        } else {
            return Rewinds<Game>;
        }
    }
    std::unique_ptr<AnyGame> copy() const override {
        if constexpr (Rewinds<Game>) {
            // If this does not compile, give the game `static constexpr bool rewind = false`.
            return std::make_unique<GameOf>(game);
        } else {
            throw Error("this game cannot be copied");
        }
    }

    Game game;
};

/// A game of any type, as a value.
class HeldGame {
public:
    explicit HeldGame(std::unique_ptr<AnyGame> game) : game_(std::move(game)) {}
    HeldGame(const HeldGame& other) : game_(other->copy()) {}
    HeldGame(HeldGame&&) = default;
    HeldGame& operator=(const HeldGame& other) { return *this = HeldGame(other); }
    HeldGame& operator=(HeldGame&&) = default;
    ~HeldGame() = default;

    AnyGame& operator*() const { return *game_; }
    AnyGame* operator->() const { return game_.get(); }

private:
    std::unique_ptr<AnyGame> game_;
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
