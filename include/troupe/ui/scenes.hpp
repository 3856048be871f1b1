#pragma once

#include <list>
#include <troupe/context/game.hpp>
#include <troupe/gfx/transition.hpp>
#include <troupe/ui/borrowed.hpp>

namespace troupe {

/// A stack of scenes: a title screen, a level, a pause menu over it. A scene is written just as a
/// game is. Only the top one ticks, and all are drawn. Changes wait until its tick has ended, and
/// any `args` are copied for the new scene's constructor, after the Context. So is what a C
/// string, a string view or a span points at, and that copy lasts as long as the scene.
class Scenes {
public:
    /// For each half of a transition.
    int fade_ticks = 15;
    Color fade_color = black;
    /// How `go` hides one scene and reveals the next.
    Transition transition{};

    /// Replaces the whole stack, halfway through the transition.
    template <class Scene, class... Args>
    void go(Args... args) {
        next_ = change_to<Scene>(std::move(args)...);
    }
    /// Puts a scene over the others, with no fade. Online, one with `static constexpr bool local =
    /// true` goes to `open_local` instead.
    template <class Scene, class... Args>
    void push(Args... args) {
        changes_.push_back(change_to<Scene>(std::move(args)...));
    }
    /// Takes the top one away. Taking the last quits.
    void pop() { changes_.emplace_back(); }

    /// How many are on the stack, without the changes that are waiting.
    int depth() const { return static_cast<int>(stack_.size()); }

    /// For `draw`: false while the scene that is being drawn has another over it, local or not, so
    /// that it can leave out its menu or its hints.
    static bool is_on_top();

    /// The highest scene of that type, or null.
    template <class Scene>
    Scene* find() {
        Scene* highest = nullptr;
        for (const Entry& each : stack_) {
            if (auto* found = dynamic_cast<detail::GameOf<Scene>*>(&*each.scene))
                highest = &found->game;
        }
        return highest;
    }

    /// Makes a call in which `ctx.game` reaches every scene on the stack, and not only the top one.
    void reaching_all(Context& ctx, detail::Callback<> call) { reach_from(0, ctx, call); }

    void tick(Context& ctx);
    void draw(Canvas& canvas, const Context& ctx, double slice) const;
    bool can_copy() const;

private:
    template <class First>
    friend class ScenesFrom;
    template <class Scene, class... Args>
    friend void open_local(Context& ctx, Args... args);
    template <class Scene, class... Args>
    friend void open_local_for(Context& ctx, int player, Args... args);

    /// A scene that is still to be made.
    struct Plan {
        virtual ~Plan() = default;
        virtual std::unique_ptr<detail::AnyGame> make(Context& ctx) const = 0;
        virtual Value arguments() const = 0;
    };
    template <class Scene, class... Args>
    struct PlanFor final : Plan {
        explicit PlanFor(Args&&... given) : args(std::move(given)...) {}
        std::unique_ptr<detail::AnyGame> make(Context& ctx) const override {
            return std::apply(
                [&](const Args&... each) { return detail::make_game<Scene>(ctx, each...); }, args);
        }
        Value arguments() const override { return Value::of(args); }

        std::tuple<Args...> args;
    };
    struct Change {
        detail::Borrowed borrowed;
        std::shared_ptr<const Plan> plan; // null for a pop
        bool is_local = false;

        Value described() const { return plan ? plan->arguments() : Value(); }
    };
    struct Entry {
        detail::Borrowed borrowed;
        detail::HeldGame scene;

        Value described() const { return scene.described(); }
        std::size_t heap_bytes() const { return scene.heap_bytes(); }
    };

    template <class Scene, class... Args>
    static Change change_to(Args... args) {
        Change change;
        (change.borrowed.keep(args), ...);
        change.plan = std::make_shared<PlanFor<Scene, Args...>>(std::move(args)...);
        change.is_local = requires { requires Scene::local; };
        return change;
    }
    static void send_out(Context& ctx, std::optional<int> player, const Change& change);

    void begin_with(Context& ctx, Change first);
    void apply_changes(Context& ctx);
    void reach_from(std::size_t level, Context& ctx, detail::Callback<> call);

    std::vector<Entry> stack_;
    std::list<Change> changes_;
    std::optional<Change> next_;
    int darkness_ = 0;     // in ticks of a fade
    bool running_ = false; // the top scene had the last tick

    TROUPE_FIELDS(stack_, changes_, next_, darkness_, running_, fade_ticks, fade_color, transition)
};

/// How a scene reaches the stack that it is in.
inline Scenes& scenes(Context& ctx) { return ctx.game<Scenes>(); }

/// A game made of scenes, which begins with that one: `run<ScenesFrom<Title>>(...)`.
template <class First>
class ScenesFrom : public Scenes {
public:
    template <class... Args>
    explicit ScenesFrom(Context& ctx, Args... args) {
        begin_with(ctx, change_to<First>(std::move(args)...));
    }

    void tick(Context& ctx) { ctx.tick_part<Scenes>(*this); }
};

} // namespace troupe
