#pragma once

#include <troupe/app/settings.hpp>

namespace troupe::detail {

/// What a recording keeps of the state after one tick.
struct Checksum {
    /// Of the context and the game's own fields.
    std::uint32_t own = 0;
    /// Of the stages that ran in that tick. 0 if they were not summed.
    std::uint32_t stages = 0;

    bool operator==(const Checksum&) const = default;
};

/// A game with its context: all of a run but time and devices. It copies if the game does.
class Session {
public:
    Session(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
            std::uint64_t seed, Saves saves = {});

    /// `summed` has the stages add themselves to the checksums. An error names the tick.
    void tick(InputFrame input, bool summed);
    void draw(Image& frame, double slice, DrawListener* listener = nullptr) const;
    /// Of the context, the game's own fields, and its stages as they last summed themselves.
    std::uint64_t hash() const;
    Checksum checksum() const;

    Context& context() { return context_; }
    const Context& context() const { return context_; }
    AnyGame& game() const { return *game_; }

private:
    Context context_;
    HeldGame game_;
    Color background_;
    std::uint64_t stages_ = 0;
    std::uint32_t stages_now_ = 0;
};

/// The slice at which a frame shows the last tick in full.
inline constexpr double last_slice = 1 - 0x1p-53;

} // namespace troupe::detail
