#pragma once

#include <troupe/troupe.hpp>

namespace horde {

using namespace troupe;

inline constexpr Size screen{480, 270};
inline constexpr int night_ticks = 100 * 60;

inline constexpr Color ink = rgb(0x1f1b2e);
inline constexpr Color cream = rgb(0xfff8ec);
inline constexpr Color gold = rgb(0xffd166);
inline constexpr Color red = rgb(0xe0524d);
inline constexpr Color teal = rgb(0x3fb8a8);

inline const Theme theme{.move_sound = "blip.wav", .choose_sound = "choose.wav"};

/// All that upgrades can change.
struct Powers {
    int health = 10;
    int full_health = 10;
    int shots = 1;
    int pierce = 2;
    int damage = 2;
    int reload_ticks = 24;
    int nova = 0;
    double magnet = 48;
};

struct Arena {
    explicit Arena(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;

    void fight(Context& ctx);
    /// Somewhere between two distances from the hero.
    void summon(Context& ctx, int count, double near = 290, double far = 340);
    void chase();
    void shoot(Context& ctx);
    void strike(Context& ctx, Actor enemy, int damage);
    void gather(Context& ctx);
    void suffer(Context& ctx);

    Vec2 hero_at() const { return stage[hero].box().center(); }
    int gems_needed() const { return 2 + level * level * (level + 4) / 5; }

    Stage stage;
    ActorId hero;
    Powers powers;
    int enemies = 0;
    int defeated = 0;
    int gems = 0;
    int level = 1;
    TROUPE_FIELDS(stage, hero, powers, enemies, defeated, gems, level)
};

/// A stress test: the arena, kept at that many enemies, around a hero who cannot fall.
struct Siege {
    Siege(Context& ctx, int enemies);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const { arena.draw(canvas, slice); }

    Arena arena;
    int wanted;
    TROUPE_FIELDS(arena, wanted)
};

class Title {
public:
    explicit Title(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, double slice) const;

private:
    Stage backdrop_;
    Menu menu_{{.theme = theme, .top = 150}};
    TROUPE_FIELDS(backdrop_, menu_)
};

class Pause {
public:
    void tick(Context& ctx);
    void draw(Canvas& canvas) const { menu_.draw(canvas); }

private:
    Menu menu_{{.title = "Paused", .theme = theme}};
    TROUPE_FIELDS(menu_)
};

class LevelUp {
public:
    explicit LevelUp(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const { menu_.draw(canvas); }

private:
    std::vector<int> offers_;
    Menu menu_{{.title = "Choose a gift", .theme = theme, .width = 220, .top = 40}};
    TROUPE_FIELDS(offers_, menu_)
};

class Ending {
public:
    Ending(Context& ctx, bool won, int defeated);

    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

private:
    bool won_;
    int defeated_;
    Menu menu_{{.theme = theme, .top = 150}};
    TROUPE_FIELDS(won_, defeated_, menu_)
};

} // namespace horde
