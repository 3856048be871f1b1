#include "app/session.hpp"

#include "context/driver.hpp"
#include "core/errors.hpp"

namespace troupe::detail {
namespace {

[[noreturn]] void blame(const char* when, std::int64_t tick) {
    std::throw_with_nested(
        Error(when + std::to_string(tick) + ": " + message_of(std::current_exception())));
}

} // namespace

Session::Session(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
                 std::uint64_t seed, Saves saves)
    : context_({settings.size, settings.rate, seed, settings.controls, std::move(assets),
                std::move(saves)}),
      game_(make(context_)), background_(settings.background) {}

void Session::tick(InputFrame input, bool summed) {
    Hasher stages;
    try {
        ContextDriver::tick(context_, *game_, input);
    } catch (...) {
        blame("in tick ", context_.tick());
    }
    for (const auto& link : ContextDriver::ticked(context_)) {
        if (const auto ticked = summed ? link.lock() : nullptr)
            stages.add(ticked->describe(ticked->object));
    }
    // A game that has stopped ticking its stage, to show an ending, still has it as it was.
    if (stages.value() != Hasher().value()) stages_ = stages.value();
    stages_now_ = summed ? static_cast<std::uint32_t>(stages.value()) | 1 : 0;
}

void Session::draw(Image& frame, double slice, DrawListener* listener) const {
    Canvas canvas(frame, listener);
    canvas.clear(background_);
    try {
        game_->draw(canvas, context_, ContextDriver::was_stopped(context_) ? last_slice : slice);
    } catch (...) {
        blame("in the draw before tick ", context_.tick());
    }
}

std::uint64_t Session::hash() const { return Hasher().add(context_, stages_, game_).value(); }

Checksum Session::checksum() const {
    return {static_cast<std::uint32_t>(Hasher().add(context_, game_).value()), stages_now_};
}

} // namespace troupe::detail
