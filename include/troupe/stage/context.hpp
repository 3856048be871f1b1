#pragma once

#include <troupe/content/assets.hpp>
#include <troupe/core/random.hpp>
#include <troupe/input/input.hpp>
#include <troupe/stage/saves.hpp>

#include <typeinfo>

namespace troupe {

struct ContextDef {
    /// Of the canvas, in pixels.
    Size size{320, 180};
    /// Ticks a second, from 1 to 1,000.
    int rate = 60;
    std::uint64_t seed = 0;
    /// The defaults. What the player has rebound comes from the saves.
    ControlMap controls{};
    /// Without it, every asset is missing.
    std::shared_ptr<Assets> assets{};
    Saves saves{};
};

/// All that a game gets from outside itself. A copy of the game and of this is a whole snapshot.
class Context {
public:
    explicit Context(ContextDef def = {});

    /// This tick's input.
    Input input() const { return {*controls_, frame_}; }
    /// As `ControlMap::rebind`, from the next tick on, and kept in the saves.
    void rebind(std::string_view action, Source source, int player = 0);
    void reset_controls();
    /// As they will be in the next tick.
    const ControlMap& controls() const { return *next_controls_; }

    /// For the rules of the game.
    Random& random() { return random_; }
    /// For what is only seen or heard, so that it cannot change how the game goes.
    Random& cosmetic() { return cosmetic_; }
    Assets& assets() const { return *assets_; }
    Saves& saves() { return saves_; }
    const Saves& saves() const { return saves_; }

    /// The number of ticks that have finished: the game's only clock.
    std::int64_t tick() const { return tick_; }
    int rate() const { return rate_; }
    /// The seconds that one tick stands for.
    double dt() const { return 1.0 / rate_; }
    Size size() const { return size_; }

    /// Ends the run after this tick.
    void quit() { quitting_ = true; }
    bool quitting() const { return quitting_; }

    /// The game that is being ticked, or the scene of it: how a hook reaches it. Refuses any other
    /// type.
    template <class Game>
    Game& game() const {
        return *static_cast<Game*>(game_of(typeid(Game)));
    }
    /// Ticks a part of the game, such as a scene, which `game` can reach meanwhile.
    template <class Part>
    void tick_part(Part& part) {
        const Ticking ticking(*this, &part, typeid(Part));
        part.tick(*this);
    }

    // For whatever runs the game.

    /// Ticks it once with that input. Each stage that ticks adds itself to the checksum, if given.
    template <class Game>
    void run_tick(Game& game, InputFrame input = {}, Hasher* checksum = nullptr) {
        begin_tick(std::move(input), checksum);
        tick_part(game);
        ++tick_;
    }
    /// Not null in a tick whose checksum is wanted.
    Hasher* checksum() { return checksum_; }
    /// Adds the tick count, the random stream of the rules and the saves.
    void hash(Hasher& hasher) const { hasher.add(tick_, random_, saves_); }

private:
    /// One link in the chain of what is being ticked.
    struct Ticking {
        Ticking(Context& owner, void* ticked, const std::type_info& ticked_type);
        Ticking(const Ticking&) = delete;
        Ticking& operator=(const Ticking&) = delete;
        ~Ticking();

        Context& context;
        void* game;
        const std::type_info& type;
        const Ticking* outer;
    };
    /// It is not copied, so that no copy can ever point at another's game.
    struct Chain {
        Chain() = default;
        Chain(const Chain& /*other*/) {}
        Chain& operator=(const Chain& /*other*/) { return *this; } // NOLINT(*-self-assignment)

        const Ticking* innermost = nullptr;
    };

    void begin_tick(InputFrame input, Hasher* checksum);
    void* game_of(const std::type_info& type) const;

    Size size_;
    int rate_;
    std::shared_ptr<Assets> assets_;
    Saves saves_;
    std::shared_ptr<const ControlMap> default_controls_;
    std::shared_ptr<const ControlMap> controls_; // an `Input` points at it until the tick ends
    std::shared_ptr<const ControlMap> next_controls_;
    Random random_;
    Random cosmetic_;
    InputFrame frame_;
    std::int64_t tick_ = 0;
    bool quitting_ = false;

    Chain ticking_;
    Hasher* checksum_ = nullptr;
};

} // namespace troupe
