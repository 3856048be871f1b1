#include "app/session.hpp"

#include <troupe/formats/file_loader.hpp>

namespace troupe::detail {

std::shared_ptr<Assets> open_assets(const Settings& settings) {
    return std::make_shared<Assets>(settings.assets.empty() ? nullptr
                                                            : file_loader(settings.assets));
}

Session::Session(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
                 std::uint64_t seed)
    : context_({settings.size, settings.rate, seed, settings.controls, std::move(assets)}),
      game_(make(context_)), background_(settings.background), frame_(settings.size) {}

void Session::tick(InputFrame input, bool summed) {
    Hasher stages;
    game_->tick(context_, std::move(input), summed ? &stages : nullptr);
    // A game that has stopped ticking its stage, to show an ending, still has it as it was.
    if (stages.value() != Hasher().value()) stages_ = stages.value();
}

const Image& Session::draw(double slice) {
    Canvas canvas(frame_);
    canvas.clear(background_);
    game_->draw(canvas, slice);
    return frame_;
}

std::uint64_t Session::checksum() const { return Hasher().add(context_, stages_, *game_).value(); }

} // namespace troupe::detail
