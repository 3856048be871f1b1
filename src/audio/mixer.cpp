#include <troupe/audio/mixer.hpp>

#include "audio/voice.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>

namespace troupe {

using detail::Voice;

namespace {

// In seconds. A sound that stopped or jumped in level at once would click.
constexpr double quick_fade = 0.004;
constexpr double limiter_recovery = 0.15;
constexpr std::size_t most_tracks = 4;

/// Voices that share a volume, oldest first.
struct Bus {
    std::list<Voice> voices;
    float level = 0;

    void add_to(std::span<float> stereo, std::vector<float>& scratch, double volume, float glide) {
        const auto wanted = static_cast<float>(volume * volume);
        if (std::ranges::none_of(voices, &Voice::has_begun)) level = wanted;
        scratch.assign(stereo.size(), 0);
        for (Voice& voice : voices) voice.add_to(scratch);
        voices.remove_if([](const Voice& voice) { return voice.is_over(); });
        for (std::size_t i = 0; i < stereo.size(); ++i) {
            level += std::clamp(wanted - level, -glide, glide);
            stereo[i] += scratch[i] * level;
        }
    }
};

} // namespace

struct Mixer::State {
    int rate = 0;
    std::mutex mutex{};
    Bus effects{};
    Bus music{};
    std::shared_ptr<const Sound> track{};
    Volumes volumes{1, 1};
    bool paused = false;
    double limit = 1;
    std::vector<float> scratch{};

    /// Ends the oldest of the voices that `counts`, if there are `most`. False if none may go.
    template <class Counts>
    bool make_room(int most, bool priority, Counts counts) {
        Voice* victim = nullptr;
        for (Voice& voice : effects.voices) {
            if (voice.is_ending() || !counts(voice)) continue;
            --most;
            if (victim == nullptr || (victim->style().priority && !voice.style().priority))
                victim = &voice;
        }
        if (most > 0) return true;
        if (!priority && (victim->style().priority || !victim->has_begun())) return false;
        victim->fade_out(quick_fade * rate);
        effects.voices.remove_if([](const Voice& voice) { return voice.is_over(); });
        return true;
    }

    // Turns down at once for a peak, and comes back slowly.
    void apply_limiter(std::span<float> stereo) {
        const double recovery = 1 / (limiter_recovery * rate);
        for (std::size_t at = 0; at + 1 < stereo.size(); at += 2) {
            const double peak = std::max({std::abs(stereo[at]), std::abs(stereo[at + 1]), 1.0F});
            limit = std::min(limit + (1 - limit) * recovery, 1 / peak);
            for (float& sample : stereo.subspan(at, 2)) sample = static_cast<float>(sample * limit);
        }
    }
};

Mixer::Mixer(int rate) : state_(new State{rate}) { check_sound_format(rate, 2); }

Mixer::~Mixer() = default;

void Mixer::play(std::shared_ptr<const Sound> sound, const SoundStyle& style) {
    style.check();
    State& s = *state_;
    const std::scoped_lock lock(s.mutex);
    const auto same_sound = [&](const Voice& voice) { return voice.sound() == sound.get(); };
    const auto twin = [&](const Voice& voice) {
        return same_sound(voice) && !voice.has_begun() && voice.style() == style;
    };
    if (!sound || std::ranges::any_of(s.effects.voices, twin)) return;
    if (s.make_room(style.voices, style.priority, same_sound) &&
        s.make_room(max_voices, style.priority, [](const Voice&) { return true; })) {
        s.effects.voices.emplace_back(std::move(sound), style, s.rate, false);
    }
}

void Mixer::set_music(std::shared_ptr<const Sound> track, double fade_seconds) {
    State& s = *state_;
    const std::scoped_lock lock(s.mutex);
    if (track == s.track) return;
    s.track = track;
    for (Voice& voice : s.music.voices) voice.fade_out(std::max(fade_seconds, quick_fade) * s.rate);
    if (s.music.voices.size() >= most_tracks) s.music.voices.pop_front();
    if (!track) return;
    s.music.voices.emplace_back(std::move(track), SoundStyle{}, s.rate, true)
        .fade_in(fade_seconds * s.rate);
}

void Mixer::set_volumes(Volumes volumes) {
    const std::scoped_lock lock(state_->mutex);
    state_->volumes = volumes;
}

void Mixer::set_paused(bool paused) {
    const std::scoped_lock lock(state_->mutex);
    state_->paused = paused;
}

int Mixer::voices() const {
    const std::scoped_lock lock(state_->mutex);
    return static_cast<int>(std::ranges::count(state_->effects.voices, false, &Voice::is_ending));
}

void Mixer::mix(std::span<float> stereo) {
    State& s = *state_;
    const std::scoped_lock lock(s.mutex);
    std::ranges::fill(stereo, 0.0F);
    if (s.paused) return;
    const auto glide = static_cast<float>(1 / (2 * quick_fade * s.rate));
    s.effects.add_to(stereo, s.scratch, s.volumes.effects, glide);
    s.music.add_to(stereo, s.scratch, s.volumes.music, glide);
    s.apply_limiter(stereo);
}

} // namespace troupe
