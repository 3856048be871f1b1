// Run to the circus tent. The level, the art and how everyone moves are in assets/; this file has
// only the rules.
#include <troupe/troupe.hpp>

using namespace troupe;

namespace {

constexpr Color ink = rgb(0x1f1b2e);
constexpr Color gold = rgb(0xffd166);

/// Plays its last animation and is gone, and touches nobody meanwhile.
void dismiss(Actor actor) {
    actor.set(state::dying);
    actor.set_tags({});
    actor.steer({});
    actor.hooks().update = [](Actor self, Context& ctx) {
        defaults::update(self, ctx);
        if (self.finished()) self.remove();
    };
}

/// Turns back at a wall or a ledge.
Movement patrol(Actor beetle, Context& ctx) {
    const Vec2 way = beetle.facing();
    const bool ledge = beetle.sides().below && !beetle.would_stop(Side::below, 12, way * 12);
    const bool wall = beetle.sides().left || beetle.sides().right;
    if ((ledge || wall) && !beetle.is(state::dying)) beetle.steer(-way);
    return defaults::movement(beetle, ctx);
}

class Meadow {
public:
    explicit Meadow(Context& ctx)
        : stage_(ctx.assets().map("meadow.tmx")),
          coin_icon_(ctx.assets().picture("coin.aseprite")) {
        stage_.world().add_force(Gravity{.terminal = 280});
        stage_.spawn_objects(ctx);
        stage_.hooks(stage_.character(ctx, "beetle")).movement = patrol;
        stage_.camera().dead_zone = {12, 28};
        stage_.camera().lead = {24, -8};
        hero_ = stage_.named("hero");
        stage_[hero_].set_confines(to_rect(stage_.map().bounds));
        coins_in_level_ = stage_.tagged("coin").size();
    }

    void tick(Context& ctx) {
        stage_.tick(ctx);
        const Actor hero = stage_[hero_];
        const bool again = hero.is("cheering") && ctx.input().pressed("start");
        if (again || hero.is(state::dead)) {
            *this = Meadow(ctx);
        } else if (!hero.is(state::dying) && !hero.is("cheering")) {
            play(hero);
            time_ += ctx.dt();
        }
        if (ctx.input().pressed("back")) ctx.quit();
    }

    void draw(Canvas& canvas, double slice) const {
        stage_.draw(canvas, slice);
        canvas.draw(coin_icon_, {4, 4});
        canvas.text({18, 4}, fmt::format("{} / {}", coins_, coins_in_level_), {.shadow = ink});
        canvas.text({315, 4}, fmt::format("{:.1f}", time_), {.align = Align::right, .shadow = ink});
        if (time_ < 4) {
            canvas.text({160, 24}, "← → run    Space jumps",
                        {.align = Align::center, .shadow = ink});
        }
        if (stage_[hero_].is("cheering")) draw_ending(canvas);
    }

    void hash(Hasher& hasher) const { hasher.add(coins_, time_); }

private:
    void play(Actor hero) {
        for (const Actor coin : hero.touching("coin")) {
            dismiss(coin);
            ++coins_;
        }
        bool hurt = hero.touches("hazard");
        const double feet_before = hero.box().bottom() - hero.moved().y;
        for (const Actor enemy : hero.touching("enemy")) {
            if (feet_before > enemy.box().y + 2) {
                hurt = true;
            } else {
                dismiss(enemy);
                hero.set_velocity({0, -220});
            }
        }
        if (hurt) {
            lose(hero);
        } else if (hero.touches("goal")) {
            stage_.control(hero_, {});
            hero.set("cheering");
        }
    }

    void lose(Actor hero) {
        hero.set(state::dying);
        hero.set_solid(Tags{});
        hero.set_confines({});
        hero.set_velocity({0, -240});
        hero.after(70, [](Actor self, Context&) { self.set(state::dead); });
        stage_.camera().pan_to(hero.box().center() + stage_.camera().lead);
        stage_.camera().shake(3, 14);
    }

    void draw_ending(Canvas& canvas) const {
        canvas.fill_rect({0, 22, 320, 50}, ink.with_alpha(200));
        canvas.text({160, 24}, "Showtime!", {.color = gold, .align = Align::center, .scale = 2});
        canvas.text({160, 47},
                    fmt::format("{} of {} coins in {:.1f} seconds\nEnter plays again", coins_,
                                coins_in_level_, time_),
                    {.align = Align::center});
    }

    Stage stage_;
    Picture coin_icon_;
    ActorId hero_;
    std::size_t coins_ = 0;
    std::size_t coins_in_level_ = 0;
    double time_ = 0;
};

} // namespace

int main(int argc, char** argv) { return run<Meadow>({.title = "Showtime"}, argc, argv); }
