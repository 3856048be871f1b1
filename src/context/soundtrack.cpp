#include <troupe/context/soundtrack.hpp>

#include <troupe/core/error.hpp>

#include <algorithm>

namespace troupe::detail {

SoundStyle Cue::heard() const {
    SoundStyle placed = style;
    placed.pan = std::clamp(style.pan + bearing.pan, -1.0, 1.0);
    if (bearing.distance == 0) return placed;
    // Whole for the first quarter of the range, and then a smooth step down to nothing.
    const double share = (1 - bearing.distance / style.range) / 0.75;
    const double closeness = share > 0 ? std::min(share, 1.0) : 0;
    placed.gain *= closeness * closeness * (3 - 2 * closeness);
    return placed;
}

void Soundtrack::add(Cue cue) {
    cue.style.check();
    if (!cue.sound) throw Error("play: the sound is null");
    check_sound_format(cue.sound->rate, cue.sound->channels);
    // One that is sustained must keep its place, in case it comes into range.
    if (cue.kind != Cue::Kind::sustain && cue.heard().gain == 0) return;
    (cue.kind == Cue::Kind::play ? cues : held).push_back(std::move(cue));
}

} // namespace troupe::detail
