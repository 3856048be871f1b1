#pragma once

#include <troupe/context/context.hpp>
#include <troupe/core/detail/assignable.hpp>
#include <troupe/core/error.hpp>
#include <troupe/gfx/canvas.hpp>

#include <functional>
#include <memory>
#include <string>

// A game is any type with `void tick(Context&)` and
// `void draw(Canvas&, const Context&, double slice) const`. Its constructor may take the Context,
// `draw` may leave out the context or the slice, and a `TROUPE_FIELDS` line shows its fields to the
// checksum. One that must not be copied has `static constexpr bool rewind = false`.
namespace troupe::detail {

class AnyGame {
public:
    virtual ~AnyGame() = default;

    virtual void tick(Context& ctx) = 0;
    virtual void draw(Canvas& canvas, const Context& ctx, double slice) const = 0;

    /// As `Context::reaching`.
    virtual void reaching(Context& ctx, Callback<> call) = 0;

    virtual Value described() const = 0;
    /// Of a copy, as far as its description reaches.
    virtual std::size_t bytes() const = 0;

    virtual bool can_copy() const = 0;
    virtual std::unique_ptr<AnyGame> copy() const = 0;
    /// False if the other is of another type, or this type is not assigned.
    virtual bool assign(const AnyGame& other) = 0;
};

template <class Game>
concept Rewinds = !requires { requires !Game::rewind; } && std::is_copy_constructible_v<Game>;

template <class Game>
class GameOf final : public AnyGame {
public:
    template <class... Args>
    explicit GameOf(Args&... args) : game(args...) {}

    void tick(Context& ctx) override { ctx.tick_part(game); }
    void draw(Canvas& canvas, [[maybe_unused]] const Context& ctx,
              [[maybe_unused]] double slice) const override {
        if constexpr (requires { game.draw(canvas, ctx, slice); }) {
            game.draw(canvas, ctx, slice);
        } else if constexpr (requires { game.draw(canvas, slice); }) {
            game.draw(canvas, slice);
        } else if constexpr (requires { game.draw(canvas, ctx); }) {
            game.draw(canvas, ctx);
        } else {
            game.draw(canvas); // if this does not compile, see that `draw` is const
        }
    }

    void reaching(Context& ctx, Callback<> call) override { ctx.reaching(game, call); }

    Value described() const override { return Value::of(game); }
    std::size_t bytes() const override { return sizeof(GameOf) + heap_bytes_of(game); }

    bool can_copy() const override {
        if constexpr (requires { game.can_copy(); }) {
            return Rewinds<Game> && game.can_copy();
        } else {
            return Rewinds<Game>;
        }
    }
    // If either does not compile, give the game `static constexpr bool rewind = false`.
    std::unique_ptr<AnyGame> copy() const override {
        if constexpr (Rewinds<Game>) {
            return std::make_unique<GameOf>(game);
        } else {
            throw Error("this game cannot be copied");
        }
    }
    bool assign([[maybe_unused]] const AnyGame& other) override {
        if constexpr (Rewinds<Game> && is_surely_assignable<Game>()) {
            const auto* same = dynamic_cast<const GameOf*>(&other);
            if (same != nullptr) game = same->game;
            return same != nullptr;
        }
        return false;
    }

    Game game;
};

/// A game of any type, as a value. Assigning over one of the same type keeps its buffers.
class HeldGame {
public:
    explicit HeldGame(std::unique_ptr<AnyGame> game) : game_(std::move(game)) {}
    HeldGame(const HeldGame& other) : game_(other->copy()) {}
    HeldGame(HeldGame&&) = default;
    HeldGame& operator=(const HeldGame& other) {
        if (this != &other && !(game_ && game_->assign(*other))) game_ = other->copy();
        return *this;
    }
    HeldGame& operator=(HeldGame&&) = default;
    ~HeldGame() = default;

    AnyGame& operator*() const { return *game_; }
    AnyGame* operator->() const { return game_.get(); }

    Value described() const { return game_->described(); }
    std::size_t heap_bytes() const { return game_->bytes(); }

private:
    std::unique_ptr<AnyGame> game_;
};

template <class Game, class... Args>
std::unique_ptr<AnyGame> make_game([[maybe_unused]] Context& ctx, const Args&... args) {
    // An aggregate would take the context as its first field.
    if constexpr (!std::is_aggregate_v<Game> &&
                  std::is_constructible_v<Game, Context&, const Args&...>) {
        return std::make_unique<GameOf<Game>>(ctx, args...);
    } else {
        return std::make_unique<GameOf<Game>>(args...);
    }
}

using MakeGame = std::function<std::unique_ptr<AnyGame>(Context&)>;

template <class Game, class... Args>
MakeGame maker_of(Args... args) {
    return [... args = std::move(args)](Context& ctx) { return make_game<Game>(ctx, args...); };
}

} // namespace troupe::detail
