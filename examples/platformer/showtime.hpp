#pragma once

#include <troupe/troupe.hpp>

#include <array>

namespace showtime {

using namespace troupe;

inline constexpr std::array level_names{"meadow", "mill", "heights"};

inline constexpr Color ink = rgb(0x1f1b2e);
inline constexpr Color cream = rgb(0xfff8ec);
inline constexpr Color gold = rgb(0xffd166);
inline constexpr Color red = rgb(0xe0524d);

/// How far the player has come. It is handed from level to level, and saved between them.
struct Tour {
    int level = 0;
    int lives = 5;
    int coins = 0;
};

/// Spawns a level's objects, and sets going all that moves by itself.
void raise_curtain(Stage& stage, Context& ctx);
/// Plays its last animation and is gone, and touches nobody meanwhile.
void dismiss(Actor actor);

class Level {
public:
    Level(Context& ctx, Tour tour);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;
    void hash(Hasher& hasher) const { hasher.add(tour_.level, tour_.lives, tour_.coins); }

private:
    void play(Context& ctx, Actor hero);
    bool meet_enemies(Context& ctx, Actor hero);
    void fall(Context& ctx, Actor hero);
    void try_again(Context& ctx);
    void move_on(Context& ctx) const;

    Tour tour_;
    Stage stage_;
    ActorId hero_;
    Picture coin_icon_;
    int coins_at_start_;
    // A stage is a value, so a checkpoint is just a copy of it.
    Stage checkpoint_;
    int coins_at_checkpoint_;
};

class Title {
public:
    explicit Title(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;

private:
    Stage backdrop_;
    Menu menu_;
};

class Pause {
public:
    explicit Pause(Tour tour);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    Tour tour_;
    Menu menu_;
};

class Ending {
public:
    Ending(Context& ctx, Tour tour);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    Tour tour_;
    int best_;
    Menu menu_;
    Particles confetti_;
};

} // namespace showtime
