#pragma once

#include <troupe/context/context.hpp>
#include <troupe/core/error.hpp>
#include <troupe/gfx/canvas.hpp>

#include <functional>
#include <memory>
#include <string>

// A game is any type with `void tick(Context&)` and `void draw(Canvas&, double slice) const`. Its
// constructor may take the Context, `draw` may leave out the slice, and an optional
// `void hash(Hasher&) const` adds its own fields to the checksum. One that must not be copied has
// `static constexpr bool rewind = false`.
namespace troupe {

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

} // namespace detail
} // namespace troupe
