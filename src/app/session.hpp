#pragma once

#include <troupe/app/game.hpp>

namespace troupe::detail {

std::shared_ptr<Assets> open_assets(const Settings& settings);

/// A game with its context and its canvas: all of a run but time and devices.
class Session {
public:
    Session(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
            std::uint64_t seed);

    /// `summed` has the stages add themselves to the checksum.
    void tick(InputFrame input, bool summed);
    /// Valid until the next call.
    const Image& draw(double slice);
    /// Of the context, the game's own fields, and its stages as they last summed themselves.
    std::uint64_t checksum() const;

    const Context& context() const { return context_; }

private:
    Context context_;
    std::unique_ptr<AnyGame> game_;
    std::uint64_t stages_ = 0;
    Color background_;
    Image frame_;
};

/// The slice at which a frame shows the last tick in full.
inline constexpr double last_slice = 1 - 0x1p-53;

} // namespace troupe::detail
