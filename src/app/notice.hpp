#pragma once

#include <troupe/gfx/image.hpp>

#include <chrono>
#include <optional>
#include <string>

namespace troupe::detail {

/// Tells the player, who has no terminal, of trouble with their saves. It is drawn over the game
/// and is no part of it. Each cause also goes to standard error.
class Notice {
public:
    /// Explains for a few seconds, and then leaves a small mark until `can_save`.
    void cannot_save(const std::string& cause);
    void can_save();
    /// Only explains.
    void tell(const std::string& words);

    /// The frame itself if there is nothing to say. It is a whole multiple of `canvas`.
    const Image& over(const Image& frame, Size canvas, std::chrono::nanoseconds now);

private:
    std::string words_;
    std::optional<std::chrono::nanoseconds> first_shown_;
    std::string cause_; // empty while saves are kept
    Image screen_;
};

} // namespace troupe::detail
