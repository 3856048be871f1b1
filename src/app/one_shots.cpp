#include "app/one_shots.hpp"

#include "app/loudest_cues.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

// In seconds. Until it has died away, a tick still to come can bring it back.
constexpr double cancel_fade = 0.04;

} // namespace

void OneShots::add(std::span<const Cue> cues, std::int64_t ticks) {
    for (const Cue* cue : loudest_cues(cues, Mixer::max_voices)) waiting_.push_back({*cue, ticks});
}

void OneShots::roll_back(std::int64_t ticks) {
    const auto is_undone = [&](const Shot& shot) { return shot.ticks > ticks; };
    std::erase_if(waiting_, is_undone);
    std::ranges::copy_if(begun_, std::back_inserter(rolled_back_), is_undone);
    std::erase_if(begun_, is_undone);
}

void OneShots::update(std::span<const Soundtrack::Source> sources, double dt) {
    for (const bool from_any_source : {false, true})
        std::erase_if(waiting_, [&](const Shot& shot) { return take_over(shot, from_any_source); });
    for (Shot& shot : rolled_back_) {
        mixer_.stop(shot.voice, cancel_fade);
        shot.cancelled_for += dt;
    }
    std::erase_if(rolled_back_, [](const Shot& shot) { return shot.cancelled_for > cancel_fade; });

    for (Shot& shot : waiting_) {
        shot.voice = mixer_.play(shot.cue.sound, shot.cue.heard());
        begun_.push_back(std::move(shot));
    }
    waiting_.clear();
    std::erase_if(begun_, [&](const Shot& shot) {
        return !follow(shot, sources) && shot.ticks <= confirmed_;
    });
}

void OneShots::stop_all() {
    mixer_.stop_played();
    waiting_.clear();
    begun_.clear();
    rolled_back_.clear();
}

bool OneShots::take_over(const Shot& shot, bool from_any_source) {
    auto nearest = rolled_back_.end();
    const auto gap = [&](const Shot& old) { return std::abs(old.ticks - shot.ticks); };
    for (auto old = rolled_back_.begin(); old != rolled_back_.end(); ++old) {
        if (old->cue.sound != shot.cue.sound) continue;
        if (!from_any_source && old->cue.source != shot.cue.source) continue;
        if (nearest == rolled_back_.end() || gap(*old) < gap(*nearest)) nearest = old;
    }
    if (nearest == rolled_back_.end()) return false;
    if (nearest->cancelled_for > 0) mixer_.resume(nearest->voice);
    // It keeps its style, which may have been chosen at random.
    nearest->cue.source = shot.cue.source;
    begun_.push_back({std::move(nearest->cue), shot.ticks, nearest->voice});
    rolled_back_.erase(nearest);
    return true;
}

/// False if it has no source to follow, or is over.
bool OneShots::follow(const Shot& shot, std::span<const Soundtrack::Source> sources) {
    if (shot.cue.source == 0) return false;
    const auto source = std::ranges::find(sources, shot.cue.source, &Soundtrack::Source::id);
    if (source == sources.end()) return mixer_.is_playing(shot.voice);
    Cue moved = shot.cue;
    moved.bearing = source->bearing;
    return mixer_.set_style(shot.voice, moved.heard());
}

} // namespace troupe::detail
