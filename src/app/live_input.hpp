#pragma once

#include "app/profile.hpp"

#include <troupe/input/script.hpp>

namespace troupe::detail {

/// The input of this machine: its devices, an input file that acts through them, its
/// preferences and its slots.
class LiveInput final : public InputSource {
public:
    LiveInput(InputScript script, Profile& profile, const ControlMap& controls)
        : script_(std::move(script)), profile_(profile), devices_(controls) {}

    InputCollector& devices() { return devices_; }
    const InputScript& script() const { return script_; }

    TickInput next_input(const Session& session) override {
        script_.play(session.context().tick(), devices_);
        TickInput input{devices_.take_frame()};
        // They differ after a rewind, or when the player has changed one outside the game.
        if (profile_.preferences() != session.context().preferences())
            input.preferences = profile_.preferences();
        input.slot = profile_.fetch_slot(session.context().slots());
        return input;
    }
    /// What was tapped while the game did not listen was not meant for it.
    void forget_taps() { devices_.forget_taps(); }

private:
    InputScript script_;
    Profile& profile_;
    InputCollector devices_;
};

} // namespace troupe::detail
