#pragma once

#include <troupe/audio/sound.hpp>
#include <troupe/context/context.hpp>
#include <troupe/stage/detail/step.hpp>

namespace troupe {

class Scenes;

/// A list of steps for a cutscene or a boss. Each call adds one, and `Stage::start` or
/// `Actor::start` runs them in turn, as often as you like. Steps that take no time share a tick.
///
///     stage.start(Sequence().suspend(hero).walk_to(hero, "door").wait(30).play("knock.wav"));
///
/// A step's function cannot capture. The `values` after it are copied, and are its last arguments.
class Sequence {
public:
    /// An actor, by its id or its name. The default is the one that runs the sequence. A step for
    /// an id whose actor has gone is passed over, but an unknown name is refused.
    struct Who {
        Who() = default;
        // NOLINTBEGIN(*-explicit-*): each converts to it
        Who(ActorId actor) : id(actor), is_owner(false) {}
        Who(const BodyView& actor) : Who(actor.id()) {}
        Who(std::string actor_name) : name(std::move(actor_name)), is_owner(false) {}
        Who(const char* actor_name) : Who(std::string(actor_name)) {}
        // NOLINTEND(*-explicit-*)

        std::optional<Actor> find(const detail::StepTurn& turn) const;

        ActorId id;
        std::string name;
        bool is_owner = true;

        TROUPE_FIELDS(id, name, is_owner)
    };

    /// A point, an actor, or the name of an actor or a map object. It is looked up as its step
    /// begins.
    struct Where {
        // NOLINTBEGIN(*-explicit-*): each converts to it
        Where(Vec2 point) : at(point) {}
        Where(double x, double y) : at{x, y} {}
        Where(ActorId other) : actor(other) {}
        Where(std::string place_name) : name(std::move(place_name)) {}
        Where(const char* place_name) : name(place_name) {}
        // NOLINTEND(*-explicit-*)

        Vec2 at;
        std::optional<ActorId> actor;
        std::string name;

        TROUPE_FIELDS(at, actor, name)
    };

    Sequence& wait(int ticks);
    /// Asks `bool test(Stage&, Context&, values...)` in each tick. As in `call`, the first
    /// parameter can be an `Actor`.
    template <class Test, class... Values>
        requires(!std::convertible_to<Test, Who>)
    Sequence& wait_until(Test test, Values... values) {
        return add_test(std::nullopt, test, std::move(values)...);
    }
    template <class Test, class... Values>
    Sequence& wait_until(const Who& who, Test test, Values... values) {
        return add_test(who, test, std::move(values)...);
    }

    /// Calls `function(Stage&, Context&, values...)`. If its first parameter is an `Actor`, it gets
    /// `who`, or else the one that runs the sequence.
    template <class Function, class... Values>
        requires(!std::convertible_to<Function, Who>)
    Sequence& call(Function function, Values... values) {
        return add_call(std::nullopt, function, std::move(values)...);
    }
    template <class Function, class... Values>
    Sequence& call(const Who& who, Function function, Values... values) {
        return add_call(who, function, std::move(values)...);
    }

    /// Calls `apply(Stage&, double, values...)` with each of the tween's values, the first at once.
    /// As in `call`, the first parameter can be an `Actor`.
    template <class Apply, class... Values>
    Sequence& tween(Tween change, Apply apply, Values... values) {
        return add_tween(std::nullopt, change, apply, std::move(values)...);
    }
    template <class Apply, class... Values>
    Sequence& tween(const Who& who, Tween change, Apply apply, Values... values) {
        return add_tween(who, change, apply, std::move(values)...);
    }

    /// Steers it in a straight line, through its controller if it has one, until the middle of its
    /// feet is there. One that jumps goes only sideways. If it gets no nearer for a second, it is
    /// put there.
    Sequence& walk_to(const Who& who, const Where& where);
    /// Takes it there in that time, through anything. A prop pushes and carries as it goes.
    Sequence& move_to(const Who& who, const Where& where, int ticks, Ease ease = Ease::in_out);
    /// Sets or clears one of its states, which picks its animation.
    Sequence& set(const Who& who, const std::string& state_name, bool on = true);
    /// As `Stage::suspend`, until `resume` or the sequence ends, however it ends.
    Sequence& suspend(const Who& who);
    Sequence& resume(const Who& who);

    /// Takes the camera there in that time. It stays until it is told to follow.
    Sequence& pan_to(const Where& where, int ticks = 40);
    Sequence& follow(const Who& who);
    /// It does not wait for the sound to end.
    Sequence& play(const std::string& sound, const SoundStyle& style = {});
    Sequence& play_music(const std::string& track, double fade = 0.5);

    /// Pushes a scene, such as a `Dialogue`, and waits until it has gone.
    template <class Scene, class Stack = Scenes, class... Values>
    Sequence& show(Values... values) {
        detail::check_step<std::monostate, Values...>();
        const auto shown = [... kept = detail::StepValue<Values>(values)](detail::StepTurn& turn) {
            if (turn.skipping) return 0;
            Stack& stack = turn.ctx.game<Stack>();
            if (turn.ticks > 0) return stack.depth() > turn.memory.count ? 1 : 0;
            turn.memory.count = stack.depth();
            stack.template push<Scene>(kept...);
            return 1;
        };
        return add("show", shown, detail::StepValue<Values>(std::move(values))...);
    }

    /// Adds all the steps of another.
    Sequence& then(const Sequence& other);
    /// Runs those side by side, until all have ended.
    Sequence& together(const std::vector<Sequence>& branches);
    Sequence& repeat(int times, const Sequence& round);
    /// A round that takes no time runs once in each tick.
    Sequence& forever(const Sequence& round);

    const std::vector<std::shared_ptr<const detail::SequenceStep>>& steps() const { return steps_; }
    /// Of all its steps and their values.
    std::uint64_t checksum() const { return checksum_; }

private:
    template <class Function, class... Values>
    Sequence& add(const char* name, Function function, const Values&... values) {
        return add_step(name, std::make_shared<detail::StepOf<Function>>(std::move(function)),
                        Hasher().add(values...).value());
    }
    /// The same for a step that takes no time.
    template <class Function, class... Values>
    Sequence& add_instant(const char* name, const Function& function, const Values&... values) {
        auto once = [function](detail::StepTurn& turn) {
            function(turn);
            return 0;
        };
        auto step = std::make_shared<detail::StepOf<decltype(once)>>(std::move(once));
        step->instant = true;
        return add_step(name, std::move(step), Hasher().add(values...).value());
    }
    Sequence& add_step(const char* name, std::shared_ptr<detail::SequenceStep> step,
                       std::uint64_t sum);
    Sequence& add_group(const char* name, std::span<const Sequence> branches, int rounds);

    /// Calls the game's function for the stage or the actor, and gives its answer if it is a test.
    /// Empty if the actor has gone.
    template <class Function, class... Arguments>
    static std::optional<bool> call_for(const std::optional<Who>& who, const detail::StepTurn& turn,
                                        Function function, Arguments&&... arguments) {
        if constexpr (std::invocable<Function, Stage&, Arguments...>) {
            if (who) refuse_stage_function();
            return answer_of(function, turn.stage, arguments...);
        } else {
            static_assert(std::invocable<Function, Actor, Arguments...>,
                          "a step's function takes a Stage& or an Actor, then a Context& (for a "
                          "tween, a double), and then the values that were given after it");
            const std::optional<Actor> actor = who.value_or(Who()).find(turn);
            if (!actor) return {};
            return answer_of(function, *actor, arguments...);
        }
    }
    template <class Function, class... Arguments>
    static bool answer_of(Function function, Arguments&... arguments) {
        if constexpr (std::is_void_v<std::invoke_result_t<Function, Arguments&...>>) {
            function(arguments...);
            return true;
        } else {
            return static_cast<bool>(function(arguments...));
        }
    }
    [[noreturn]] static void refuse_stage_function();

    template <class Function, class... Values>
    Sequence& add_call(const std::optional<Who>& who, Function function, Values... values) {
        detail::check_step<Function, Values...>();
        const auto called = [who, function,
                             ... kept = detail::StepValue<Values>(values)](detail::StepTurn& turn) {
            call_for(who, turn, function, turn.ctx, kept...);
        };
        return add_instant("call", called, who, detail::StepValue<Values>(std::move(values))...);
    }
    template <class Test, class... Values>
    Sequence& add_test(const std::optional<Who>& who, Test test, Values... values) {
        detail::check_step<Test, Values...>();
        const auto asked = [who, test,
                            ... kept = detail::StepValue<Values>(values)](detail::StepTurn& turn) {
            if (turn.skipping) return 0;
            return call_for(who, turn, test, turn.ctx, kept...).value_or(true) ? 0 : 1;
        };
        return add("wait_until", asked, who, detail::StepValue<Values>(std::move(values))...);
    }
    template <class Apply, class... Values>
    Sequence& add_tween(const std::optional<Who>& who, Tween change, Apply apply,
                        Values... values) {
        detail::check_step<Apply, Values...>();
        const auto applied = [who, change, apply, ... kept = detail::StepValue<Values>(values)](
                                 detail::StepTurn& turn) {
            Tween now = change;
            now.elapsed += static_cast<int>(turn.ticks);
            if (!call_for(who, turn, apply, now.value(), kept...).has_value()) return 0;
            return turn.ticks_to_next_turn(change.ticks - change.elapsed);
        };
        return add("tween", applied, who, change, detail::StepValue<Values>(std::move(values))...);
    }

    std::vector<std::shared_ptr<const detail::SequenceStep>> steps_;
    std::uint64_t checksum_ = 0;

    TROUPE_FIELDS(checksum())
};

} // namespace troupe
