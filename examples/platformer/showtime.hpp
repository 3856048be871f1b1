#pragma once

#include <troupe/troupe.hpp>

#include <array>

namespace showtime {

using namespace troupe;

/// A map is a level of one room.
inline constexpr std::array level_files{"meadow.tmx", "mill.tmx", "heights.tmx", "grotto.world"};

inline constexpr Color ink = rgb(0x1f1b2e);
inline constexpr Color cream = rgb(0xfff8ec);
inline constexpr Color gold = rgb(0xffd166);
inline constexpr Color red = rgb(0xe0524d);

/// How far the player has come. It is handed from level to level, and saved between them.
struct Tour {
    int level = 0;
    int lives = 5;
    int coins = 0;
    TROUPE_FIELDS(level, lives, coins)
};

inline Vec2 feet_of(const Actor& actor) { return {actor.box().center().x, actor.box().bottom()}; }

/// Words from a map, in which `[action=jump/]` shows what this player must press.
RichText hint(const Context& ctx, std::string_view words);
/// Sets going all that moves by itself in a room.
void raise_curtain(Stage& stage, Context& ctx);
/// Plays its last animation and is gone, and touches nobody meanwhile.
void dismiss(Actor actor);

/// The boss, who sleeps in the grotto's last cave.
struct King {
    int hearts = 3;
    TROUPE_FIELDS(hearts)
};

/// Starts the cutscene, which leads on to the fight.
void wake_king(Actor king);
/// It hurts him only while he is dizzy.
void stomp_king(Actor king, Context& ctx);

struct Level {
    Level(Context& ctx, Tour so_far);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx, double slice) const;

    void play(Context& ctx, Actor hero);
    void raise_flag(Context& ctx, Actor hero, Actor flag);
    bool meet_enemies(Context& ctx, Actor hero);
    void fall(Context& ctx, Actor hero);
    void try_again(Context& ctx);
    void move_on(Context& ctx) const;

    Tour tour;
    Rooms rooms;
    int coins_at_start;
    // The rooms are a value, so a checkpoint is just a copy of them.
    Rooms checkpoint;
    int coins_at_checkpoint;
    TROUPE_FIELDS(tour, rooms, coins_at_start, checkpoint, coins_at_checkpoint)
};

struct Title {
    explicit Title(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;

    Stage backdrop;
    Menu menu;
    bool in_options = false;
    TROUPE_FIELDS(backdrop, menu, in_options)
};

struct Pause {
    explicit Pause(Tour so_far);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

    Tour tour;
    Menu menu;
    TROUPE_FIELDS(tour, menu)
};

struct Ending {
    Ending(Context& ctx, Tour so_far);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx) const;

    Tour tour;
    Menu menu;
    Particles confetti;
    TROUPE_FIELDS(tour, menu, confetti)
};

} // namespace showtime
