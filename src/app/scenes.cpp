#include <troupe/app/scenes.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

void Scenes::tick(Context& ctx) {
    running_ = false;
    if (next_ && darkness_ < fade_ticks) {
        ++darkness_;
        return;
    }
    if (next_) {
        stack_.clear();
        changes_ = {std::exchange(next_, {})};
    }
    apply_changes(ctx);
    darkness_ = std::max(darkness_ - 1, 0);
    if (stack_.empty()) return;
    stack_.back()->tick(ctx);
    running_ = changes_.empty();
    apply_changes(ctx);
}

// By index, because a scene's constructor may ask for more.
void Scenes::apply_changes(Context& ctx) {
    for (std::size_t i = 0; i < changes_.size(); ++i) { // NOLINT(modernize-loop-convert)
        if (const detail::MakeGame make = changes_[i]) {
            stack_.emplace_back(make(ctx));
        } else if (!stack_.empty()) {
            stack_.pop_back();
        }
    }
    changes_.clear();
    if (stack_.empty() && !next_) ctx.quit();
}

void Scenes::draw(Canvas& canvas, double slice) const {
    // One that did not tick would otherwise shiver between its last two places.
    for (const detail::HeldGame& scene : stack_)
        scene->draw(canvas, running_ && &scene == &stack_.back() ? slice : 1);
    const int alpha = fade_color.a * std::min(darkness_, fade_ticks) / std::max(fade_ticks, 1);
    if (alpha > 0)
        canvas.fill_rect(canvas.visible(), fade_color.with_alpha(static_cast<std::uint8_t>(alpha)));
}

void Scenes::hash(Hasher& hasher) const {
    hasher.add(stack_.size(), darkness_, static_cast<bool>(next_));
    for (const detail::HeldGame& scene : stack_) scene->hash(hasher);
}

bool Scenes::can_copy() const {
    return std::ranges::all_of(stack_, [](const auto& scene) { return scene->can_copy(); });
}

} // namespace troupe
