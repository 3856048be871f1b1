#pragma once

namespace troupe {

/// A shake of a player's pad.
struct Rumble {
    /// The heavy motor, for a thud, and the light one, for a buzz. Each is from 0 to 1.
    double low = 0.5;
    double high = 0.5;
    /// Up to a minute.
    double seconds = 0.15;

    bool operator==(const Rumble&) const = default;
};

} // namespace troupe
