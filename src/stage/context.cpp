#include <troupe/stage/context.hpp>

#include "stage/kept_controls.hpp"

#include <troupe/core/error.hpp>

#include <utility>

namespace troupe {

Context::Context(ContextDef def)
    : size_(def.size), rate_(def.rate),
      assets_(def.assets ? std::move(def.assets) : std::make_shared<Assets>()),
      saves_(std::move(def.saves)),
      default_controls_(std::make_shared<const ControlMap>(std::move(def.controls))),
      controls_(std::make_shared<const ControlMap>(
          detail::with_kept_controls(*default_controls_, saves_))),
      next_controls_(controls_), random_(def.seed), cosmetic_(~def.seed) {
    if (rate_ < 1 || rate_ > 1000) throw Error("the rate must be from 1 to 1,000 ticks a second");
    if (size_.empty() || std::max(size_.width, size_.height) > max_image_side) {
        throw Error("the canvas's size must be from 1 to 16,384 px a side");
    }
}

void Context::rebind(std::string_view action, Source source, int player) {
    next_controls_ =
        std::make_shared<const ControlMap>(ControlMap(controls()).rebind(action, source, player));
    detail::keep_controls(controls(), *default_controls_, saves_);
}

void Context::reset_controls() {
    next_controls_ = default_controls_;
    detail::keep_controls(controls(), *default_controls_, saves_);
}

void Context::begin_tick(InputFrame input, Hasher* checksum) {
    frame_ = std::move(input);
    controls_ = next_controls_;
    checksum_ = checksum;
}

Context::Ticking::Ticking(Context& owner, void* ticked, const std::type_info& ticked_type)
    : context(owner), game(ticked), type(ticked_type),
      outer(std::exchange(owner.ticking_.innermost, this)) {}

Context::Ticking::~Ticking() {
    context.ticking_.innermost = outer;
    if (outer == nullptr) context.checksum_ = nullptr;
}

void* Context::game_of(const std::type_info& type) const {
    if (ticking_.innermost == nullptr)
        throw Error("ctx.game(): there is a game to reach only during its tick");
    for (const Ticking* link = ticking_.innermost; link != nullptr; link = link->outer) {
        if (link->type == type) return link->game;
    }
    throw Error("ctx.game(): the game that is running has another type");
}

} // namespace troupe
