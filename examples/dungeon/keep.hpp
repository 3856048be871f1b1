#pragma once

#include <troupe/troupe.hpp>

namespace keep {

using namespace troupe;

inline constexpr Color ink = rgb(0x1f1b2e);
inline constexpr Color cream = rgb(0xfff8ec);
inline constexpr Color gold = rgb(0xffd166);
inline constexpr Color red = rgb(0xe0524d);
inline constexpr Color shade = ink.with_alpha(90);
inline constexpr int full_hearts = 6;

inline const Theme theme{.move_sound = "blip.wav", .choose_sound = "choose.wav"};

/// It falls when it has as many wounds as its character has `health`.
struct Monster {
    int wounds = 0;
    TROUPE_FIELDS(wounds)
};

/// Has each monster head for the nearest hero, by the field.
void hunt(Stage& stage, const FlowField& field);
void swing_sword(Actor hero, Context& ctx);
/// Throws it back from that place, and makes it flash and be safe for a while.
void knock_back(Actor victim, Vec2 from, int ticks);

/// Leaves open what the saves say was opened.
void restore_things(Stage& stage, Context& ctx);
/// Talks, reads or opens a chest. False if there is nothing of the kind in front of the hero.
bool use_thing(Actor hero, Context& ctx);
void work_doors(Stage& stage, Context& ctx);

/// Begins where the saves say. Keys and all that has been opened are in them too.
struct Quest {
    explicit Quest(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx, double slice) const;

    void add_hero(Context& ctx, int player);
    void look_after(Context& ctx, Actor hero);
    void hurt(Context& ctx, Actor hero, Vec2 from);

    Rooms rooms;
    FlowField field;
    /// The heroes share them.
    int hearts = full_hearts;
    bool won = false;
    TROUPE_FIELDS(rooms, field, hearts, won)
};

struct Title {
    explicit Title(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;

    Stage backdrop;
    Menu menu{{.theme = theme, .width = 96, .top = 96}};
    TROUPE_FIELDS(backdrop, menu)
};

struct Pause {
    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

    Menu menu{{.title = "Paused", .theme = theme}};
    TROUPE_FIELDS(menu)
};

struct Ending {
    Ending(Context& ctx, bool crowned);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

    bool won;
    Menu menu{{.theme = theme, .top = 104}};
    TROUPE_FIELDS(won, menu)
};

} // namespace keep
