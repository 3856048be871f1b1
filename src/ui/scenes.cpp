#include <troupe/ui/scenes.hpp>

#include "context/driver.hpp"
#include "context/viewer.hpp"
#include "input/input_use.hpp"

#include <algorithm>

namespace troupe {
namespace {

thread_local bool drawing_covered_scene = false;

/// A stack inside a covered scene is all covered.
class CoveredScope {
public:
    explicit CoveredScope(bool covered) { drawing_covered_scene = outer_ || covered; }
    CoveredScope(const CoveredScope&) = delete;
    CoveredScope& operator=(const CoveredScope&) = delete;
    ~CoveredScope() { drawing_covered_scene = outer_; }

private:
    bool outer_ = drawing_covered_scene;
};

} // namespace

bool Scenes::is_on_top() {
    const detail::Viewer* viewer = detail::Viewer::current();
    return !drawing_covered_scene && (viewer == nullptr || !viewer->is_covered);
}

void Scenes::tick(Context& ctx) {
    running_ = false;
    if (next_ && darkness_ < fade_ticks) {
        ++darkness_;
        return;
    }
    if (next_) {
        stack_.clear();
        changes_ = {*next_};
        changes_.front().is_local = false; // the stack must not be left empty
        next_.reset();
    }
    apply_changes(ctx);
    darkness_ = std::max(darkness_ - 1, 0);
    if (stack_.empty()) return;
    stack_.back().scene->tick(ctx);
    running_ = changes_.empty();
    apply_changes(ctx);
}

void Scenes::begin_with(Context& ctx, Change first) {
    first.is_local = false;
    changes_.push_back(std::move(first));
    ctx.reaching(*this, [&] { apply_changes(ctx); });
}

void Scenes::send_out(Context& ctx, std::optional<int> player, const Change& change) {
    detail::ContextDriver::open_local(ctx, player, [change](Context& local) {
        auto stack = std::make_unique<detail::GameOf<Scenes>>();
        stack->game.begin_with(local, change);
        return stack;
    });
}

// One at a time, because a scene's constructor may ask for more, or throw.
void Scenes::apply_changes(Context& ctx) {
    while (!changes_.empty()) {
        const Change change = std::move(changes_.front());
        changes_.pop_front();
        if (detail::InputUse* use = detail::InputUseScope::current()) use->scene_changed = true;
        if (change.is_local && ctx.is_online()) {
            send_out(ctx, {}, change);
        } else if (change.plan) {
            stack_.push_back({change.borrowed, detail::HeldGame(change.plan->make(ctx))});
        } else if (!stack_.empty()) {
            stack_.pop_back();
        }
    }
    if (stack_.empty() && !next_) ctx.quit();
}

void Scenes::reach_from(std::size_t level, Context& ctx, detail::Callback<> call) {
    if (level == stack_.size()) return call();
    stack_[level].scene->reaching(ctx, [&] { reach_from(level + 1, ctx, call); });
}

void Scenes::draw(Canvas& canvas, const Context& ctx, double slice) const {
    for (const Entry& each : stack_) {
        const bool is_top = &each == &stack_.back();
        const CoveredScope scope(!is_top);
        // One that did not tick would otherwise shiver between its last two places.
        each.scene->draw(canvas, ctx, running_ && is_top ? slice : 1);
    }
    Transition shown = transition;
    shown.color = shown.color.value_or(fade_color);
    const double hidden = 0.5 * std::min(darkness_, fade_ticks) / std::max(fade_ticks, 1);
    shown.cover(canvas, next_ ? hidden : 1 - hidden);
}

bool Scenes::can_copy() const {
    return std::ranges::all_of(stack_, [](const Entry& each) { return each.scene->can_copy(); });
}

} // namespace troupe
