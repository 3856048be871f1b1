#pragma once

#include <troupe/content/assets.hpp>
#include <troupe/core/random.hpp>
#include <troupe/input/input.hpp>

#include <typeinfo>

namespace troupe {

struct ContextDef {
    /// Of the canvas, in pixels.
    Size size{320, 180};
    /// Ticks a second, from 1 to 1,000.
    int rate = 60;
    std::uint64_t seed = 0;
    ControlMap controls{};
    /// Without it, every asset is missing.
    std::shared_ptr<Assets> assets{};
};

/// All that a game gets from outside itself. A copy of the game and of this is a whole snapshot.
class Context {
public:
    explicit Context(ContextDef def = {});

    /// This tick's input.
    Input input() const { return {*controls_, frame_}; }
    /// For the rules of the game.
    Random& random() { return random_; }
    /// For what is only seen or heard, so that it cannot change how the game goes.
    Random& cosmetic() { return cosmetic_; }
    Assets& assets() const { return *assets_; }

    /// The number of ticks that have finished: the game's only clock.
    std::int64_t tick() const { return tick_; }
    int rate() const { return rate_; }
    /// The seconds that one tick stands for.
    double dt() const { return 1.0 / rate_; }
    Size size() const { return size_; }

    /// Ends the run after this tick.
    void quit() { quitting_ = true; }
    bool quitting() const { return quitting_; }

    /// The game that is being ticked: how a hook reaches it. Refuses any other type.
    template <class Game>
    Game& game() const {
        return *static_cast<Game*>(game_of(typeid(Game)));
    }

    /// Not null in a tick whose checksum is wanted. Each stage that ticks adds itself to it.
    Hasher* checksum() { return checksum_; }

    /// For whatever runs the game: ticks it once with that input.
    template <class Game>
    void run_tick(Game& game, InputFrame input = {}, Hasher* checksum = nullptr) {
        const Ticking ticking(*this, &game, typeid(Game), checksum);
        frame_ = std::move(input);
        game.tick(*this);
        ++tick_;
    }
    /// Adds the tick count and the random stream of the rules.
    void hash(Hasher& hasher) const { hasher.add(tick_, random_); }

private:
    /// Points at the game only during its tick, so that no copy can ever point at another's game.
    class Ticking {
    public:
        Ticking(Context& context, void* game, const std::type_info& type, Hasher* checksum);
        Ticking(const Ticking&) = delete;
        Ticking& operator=(const Ticking&) = delete;
        ~Ticking();

    private:
        Context& context_;
    };

    void* game_of(const std::type_info& type) const;

    Size size_;
    int rate_;
    std::shared_ptr<const ControlMap> controls_;
    std::shared_ptr<Assets> assets_;
    Random random_;
    Random cosmetic_;
    InputFrame frame_;
    std::int64_t tick_ = 0;
    bool quitting_ = false;

    void* game_ = nullptr;
    const std::type_info* game_type_ = nullptr;
    Hasher* checksum_ = nullptr;
};

} // namespace troupe
