#pragma once

#include <troupe/gfx/image.hpp>

#include <chrono>
#include <optional>
#include <string>

namespace troupe::detail {

/// Tells the player, who has no terminal, of trouble with their saves or of a wait. It is drawn
/// over the game and is no part of it. Each cause also goes to standard error.
class Notice {
public:
    /// Explains for a few seconds, and then leaves a small mark until `can_save`.
    void cannot_save(const std::string& cause);
    void can_save();
    /// Only explains.
    void tell(const std::string& words);

    /// For each frame: whether there is anything to show.
    bool update(std::chrono::nanoseconds now);
    /// A copy of the frame, which is a whole multiple of `canvas`, with the notice on it.
    const Image& over(const Image& frame, Size canvas);

private:
    std::string words_;
    std::optional<std::chrono::nanoseconds> first_shown_;
    std::string cause_; // empty while saves are kept
    Image screen_;
};

} // namespace troupe::detail
