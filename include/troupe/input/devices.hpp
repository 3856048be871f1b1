#pragma once

#include <troupe/input/source.hpp>

#include <array>
#include <vector>

namespace troupe {

/// Whose marks a pad's buttons have. One that is not known counts as an Xbox pad.
enum class PadFamily : std::uint8_t { xbox, playstation, nintendo };

/// What the players at this machine hold. It is only for showing them the right buttons: it is in
/// no recording, so a game gets it from `local_devices` as it draws, and never in a tick.
class Devices {
public:
    /// On which the player last pressed something. Until then, a pad if they have one.
    Source::Device last_used(int player = 0) const;
    /// Whether that was the screen, or a control on it. `last_used` is then the mouse.
    bool last_used_touch(int player = 0) const { return of(player).touched; }
    /// Of the pad that they have, or last had.
    PadFamily pad_family(int player = 0) const { return of(player).family; }
    /// As it is marked on this keyboard or on the player's pad: "Z" for `Key::w` in France, "Cross"
    /// for `Pad::a` on a PlayStation pad. A key with no Latin mark has its US name.
    std::string name(Source source, int player = 0) const;

    // For the collector.

    void note_press(int player, Source::Device device);
    void note_touch(int player);
    /// Empty when it is unplugged.
    void set_pad(int player, std::optional<PadFamily> family);
    /// What the key types by itself.
    void set_key_character(Key key, char32_t character);

private:
    struct Seat {
        std::optional<Source::Device> pressed;
        PadFamily family = PadFamily::xbox;
        bool has_pad = false;
        bool touched = false;
    };

    Seat of(int player) const;
    Seat& seat(int player);

    std::vector<Seat> seats_;
    std::array<char16_t, 101> marks_{}; // by key, or 0
};

} // namespace troupe
