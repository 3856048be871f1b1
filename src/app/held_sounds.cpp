#include "app/held_sounds.hpp"

#include "app/loudest_cues.hpp"

#include <cmath>

namespace troupe::detail {
namespace {

// In seconds. A loop outlasts a tick or two in which a game is changing its stage or its scene.
constexpr double loop_grace = 0.035;
constexpr double held_fade = 0.03;

} // namespace

void HeldSounds::update(std::span<const Cue> wanted, double dt) {
    for (Held& held : held_) ++held.missed_ticks;
    std::vector<const Cue*> cues = loudest_cues(wanted, most);
    std::erase_if(cues, [&](const Cue* cue) { return carry_on(*cue, false); });
    // An actor has another id on a new stage, and may have after a rollback.
    for (const Cue* cue : cues) {
        if (cue->kind != Cue::Kind::loop || !carry_on(*cue, true))
            held_.push_back({*cue, begin(*cue)});
    }
    std::erase_if(held_, [&](const Held& held) {
        const bool loops = held.cue.kind == Cue::Kind::loop;
        if (held.missed_ticks * dt <= (loops ? loop_grace : 0)) return false;
        mixer_.stop(held.voice, held_fade);
        return !loops || !mixer_.is_playing(held.voice);
    });
}

/// Gives the cue the free voice of its sound that is most like it. False if there is none.
bool HeldSounds::carry_on(const Cue& cue, bool from_any_source) {
    const SoundStyle style = cue.heard();
    const auto unlikeness = [&](const Held& held) {
        const SoundStyle was = held.cue.heard();
        return std::abs(was.pitch - style.pitch) + std::abs(was.pan - style.pan);
    };
    Held* best = nullptr;
    for (Held& held : held_) {
        if (held.missed_ticks == 0 || held.cue.sound != cue.sound || held.cue.kind != cue.kind ||
            (!from_any_source && held.cue.source != cue.source)) {
            continue;
        }
        if (best == nullptr || unlikeness(held) < unlikeness(*best)) best = &held;
    }
    if (best == nullptr) return false;
    if (best->missed_ticks > 1) mixer_.resume(best->voice);
    if (!mixer_.set_style(best->voice, style) && cue.kind == Cue::Kind::loop)
        best->voice = begin(cue);
    best->cue = cue;
    best->missed_ticks = 0;
    return true;
}

VoiceId HeldSounds::begin(const Cue& cue) {
    return cue.kind == Cue::Kind::loop ? mixer_.loop(cue.sound, cue.heard())
                                       : mixer_.sustain(cue.sound, cue.heard());
}

} // namespace troupe::detail
