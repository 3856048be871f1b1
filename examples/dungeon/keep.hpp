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

/// For the bot and the tests too.
Settings settings();

/// It falls when it has as many wounds as its character has `health`.
struct Monster {
    int wounds = 0;
    TROUPE_FIELDS(wounds)
};

/// A row of items.csv. One that heals is used up, and any other is worn.
struct Item {
    std::string id;
    std::string name;
    std::string about;
    int price = 0;
    int heals = 0;
    int damage = 0;
    int jump = 0;
    TROUPE_FIELDS(id, name, about, price, heals, damage, jump)
};

/// The ids of the heroes' items, saved as "bag". The first is the one that they wear.
using Belongings = std::array<std::string, 9>;

/// What the list of slots shows of one.
struct Summary {
    std::string name{};
    std::string room{};
    bool crowned = false;
    TROUPE_FIELDS(name, room, crowned)
};

inline bool either_pressed(const Context& ctx, std::string_view action) {
    return ctx.input().pressed(action, 0) || ctx.input().pressed(action, 1);
}

inline void add_to_save(Context& ctx, const std::string& key, int more) {
    ctx.saves().set(key, ctx.saves().get(key, 0) + more);
}
void update_summary(Context& ctx);
/// The game's first release had one save, which becomes the first slot.
void adopt_old_save(Context& ctx);

/// With nothing worn, an item that does nothing.
Item worn(Context& ctx);
/// False if the bag is full.
bool put_in_bag(Context& ctx, const std::string& id);

/// Plays that node of keep.yarn.
void talk(Context& ctx, const std::string& node);

/// Has each monster head for the nearest hero, by the field. None wakes for one in the doorway.
void hunt(Stage& stage, const FlowField& field, Vec2 doorway);
void swing_sword(Actor hero, Context& ctx);
/// Throws it back from that place, and makes it flash and be safe for a while.
void knock_back(Actor victim, Vec2 from, int ticks);

/// Leaves open what the saves say was opened.
void restore_things(Stage& stage, Context& ctx);
/// The chest, lock or talker that the hero faces.
std::optional<ActorView> thing_before(ActorView hero);
void use_thing(Actor thing, Context& ctx);
void pick_up_coins(Actor hero, Context& ctx);
void work_doors(Stage& stage, Context& ctx);

/// Begins where the open slot says. Keys, coins and all that has been opened are in it too.
struct Quest {
    explicit Quest(Context& ctx, bool for_two = false);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx, double slice) const;

    void add_hero(Context& ctx, int player);
    void let_friend_join(Context& ctx);
    void look_after(Context& ctx, Actor hero);
    void hurt(Context& ctx, Actor hero, Vec2 from);
    void heal(Context& ctx, int more);

    void tick_hud(Context& ctx);
    Text hint(const Context& ctx) const;

    Rooms rooms;
    FlowField field;
    Interface hud{{.theme = theme,
                   .window = {.anchor = {1, 0}, .margin = 2, .framed = false},
                   .pointer_only = true}};
    /// The heroes share them.
    int hearts = full_hearts;
    bool won = false;
    /// The first player has done without the pad, so a friend may take it.
    bool pad_is_free = false;
    TROUPE_FIELDS(rooms, field, hud, hearts, won, pad_is_free)
};

/// What the scenes that are one window have in common.
struct Window {
    void draw(Canvas& canvas) const {
        canvas.fill_rect(canvas.visible(), ink.with_alpha(150));
        screen.draw(canvas);
    }

    Interface screen{{.theme = theme, .window = {.width = 190}}};
    TROUPE_FIELDS(screen)
};

struct Slots : Window {
    void tick(Context& ctx);
};

struct Naming : Window {
    explicit Naming(std::string slot_name) : slot(std::move(slot_name)) {}
    void tick(Context& ctx);

    std::string slot;
    std::string name;
    TROUPE_FIELDS(screen, slot, name)
};

struct Bag : Window {
    void tick(Context& ctx);
};

struct Shop : Window {
    void tick(Context& ctx);
};

/// A local scene, so that only its own machine quits.
struct Leaving : Window {
    void tick(Context& ctx);
};

struct Title {
    explicit Title(Context& ctx);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx, double slice) const;

    Stage backdrop;
    Menu menu{{.theme = theme, .width = 96, .top = 104}};
    TROUPE_FIELDS(backdrop, menu)
};

struct Pause {
    void tick(Context& ctx);
    void draw(Canvas& canvas) const;

    Menu menu{{.theme = theme}};
    TROUPE_FIELDS(menu)
};

struct Ending {
    Ending(Context& ctx, bool crowned, bool two);

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx) const;

    bool won;
    bool for_two;
    Menu menu{{.theme = theme, .top = 104}};
    TROUPE_FIELDS(won, for_two, menu)
};

} // namespace keep
