#include <troupe/audio/mixer.hpp>

#include "audio/music.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace troupe {

using detail::quick_fade;
using detail::SoundReader;
using detail::Voice;

namespace {

// In seconds.
constexpr double limiter_recovery = 0.15;
constexpr double duck_attack = 0.02;
constexpr double duck_release = 0.3;

/// The share of the music that a priority sound takes away.
constexpr double duck_depth = 0.6;

struct Effect : Voice {
    VoiceId id;
    /// By `sustain` or `loop`.
    bool is_held;
};

/// Moves a level toward a target, by no more than a step either way.
double approach(double level, double target, double down, double up) {
    return level > target ? std::max(level - down, target) : std::min(level + up, target);
}

} // namespace

struct Mixer::State {
    int rate = 0;
    std::mutex mutex{};
    detail::FilterBank filters{};
    std::list<Effect> effects{}; // oldest first
    detail::Music music{rate};
    std::uint64_t voices_begun = 0;
    Volumes volumes{1, 1};
    bool paused = false;
    double effects_level = 0;
    double music_level = 0;
    double duck = 1;
    double limit = 1;

    Effect* find(VoiceId id) {
        const auto found = std::ranges::find(effects, id, &Effect::id);
        return found != effects.end() ? &*found : nullptr;
    }

    Effect& begin(SoundReader reader, const SoundStyle& style, bool is_held) {
        effects.remove_if([](const Voice& voice) { return voice.is_over(); });
        effects.push_back({{std::move(reader), style, rate}, VoiceId{++voices_begun}, is_held});
        return effects.back();
    }

    /// Ends the oldest of the voices that `counts`, if there are `most`. False if none may go.
    template <class Counts>
    bool make_room(int most, bool priority, Counts counts) {
        Voice* victim = nullptr;
        for (Effect& voice : effects) {
            if (voice.is_held || voice.is_ending() || !counts(voice)) continue;
            --most;
            if (victim == nullptr || (victim->style().priority && !voice.style().priority))
                victim = &voice;
        }
        if (most > 0) return true;
        if (!priority && (victim->style().priority || !victim->has_begun())) return false;
        victim->fade_out(quick_fade);
        return true;
    }

    void mix_block(std::span<float> stereo) {
        const double effects_wanted = volumes.effects * volumes.effects;
        const double music_wanted = volumes.music * volumes.music;
        if (std::ranges::none_of(effects, &Voice::has_begun)) effects_level = effects_wanted;
        if (!music.has_begun()) music_level = music_wanted;

        std::size_t ducked_frames = 0;
        double ducked = 1;
        for (Effect& voice : effects) {
            const std::size_t frames = voice.add_to(stereo, filters);
            if (!voice.style().priority || effects_wanted == 0) continue;
            ducked_frames = std::max(ducked_frames, frames);
            ducked = std::min(ducked, 1 - duck_depth * std::min(voice.style().gain, 1.0));
        }
        effects.remove_if([](const Voice& voice) { return voice.is_over(); });
        std::array<float, 2 * detail::block_frames> tune{};
        music.add_to(std::span(tune).first(stereo.size()), filters);

        const double glide = 1 / (quick_fade * rate);
        const double attack = duck_depth / (duck_attack * rate);
        const double release = duck_depth / (duck_release * rate);
        for (std::size_t frame = 0; frame < stereo.size() / 2; ++frame) {
            effects_level = approach(effects_level, effects_wanted, glide, glide);
            music_level = approach(music_level, music_wanted, glide, glide);
            duck = approach(duck, frame < ducked_frames ? ducked : 1, attack, release);
            for (const std::size_t at : {2 * frame, 2 * frame + 1})
                stereo[at] =
                    static_cast<float>(stereo[at] * effects_level + tune[at] * music_level * duck);
        }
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

VoiceId Mixer::play(std::shared_ptr<const Sound> sound, const SoundStyle& style) {
    style.check();
    State& s = *state_;
    const std::scoped_lock lock(s.mutex);
    const auto same_sound = [&](const Voice& voice) { return voice.sound() == sound.get(); };
    const auto twin = [&](const Effect& voice) {
        return same_sound(voice) && !voice.has_begun() && voice.style() == style &&
               !voice.is_held && !voice.is_ending();
    };
    if (!sound || std::ranges::any_of(s.effects, twin) ||
        !s.make_room(style.voices, style.priority, same_sound) ||
        !s.make_room(max_voices, style.priority, [](const Voice&) { return true; })) {
        return {};
    }
    return s.begin({std::move(sound), SoundReader::Ending::at_the_end}, style, false).id;
}

VoiceId Mixer::sustain(std::shared_ptr<const Sound> sound, const SoundStyle& style) {
    style.check();
    if (!sound) return {};
    const std::scoped_lock lock(state_->mutex);
    return state_->begin({std::move(sound), SoundReader::Ending::at_the_end}, style, true).id;
}

VoiceId Mixer::loop(std::shared_ptr<const Sound> sound, const SoundStyle& style) {
    style.check();
    if (!sound) return {};
    const std::scoped_lock lock(state_->mutex);
    Effect& voice = state_->begin({std::move(sound), SoundReader::Ending::never}, style, true);
    voice.fade_in(quick_fade); // a loop need not start from silence
    return voice.id;
}

bool Mixer::is_playing(VoiceId voice) const {
    const std::scoped_lock lock(state_->mutex);
    const Effect* found = state_->find(voice);
    return found != nullptr && !found->is_over();
}

bool Mixer::set_style(VoiceId voice, const SoundStyle& style) {
    style.check();
    const std::scoped_lock lock(state_->mutex);
    Effect* found = state_->find(voice);
    if (found != nullptr) found->set_style(style);
    return found != nullptr;
}

void Mixer::stop(VoiceId voice, double fade_seconds) {
    const std::scoped_lock lock(state_->mutex);
    if (Effect* found = state_->find(voice)) found->fade_out(fade_seconds);
}

void Mixer::resume(VoiceId voice) {
    const std::scoped_lock lock(state_->mutex);
    if (Effect* found = state_->find(voice)) found->fade_back(quick_fade);
}

void Mixer::stop_played() {
    const std::scoped_lock lock(state_->mutex);
    for (Effect& voice : state_->effects) {
        if (!voice.is_held) voice.fade_out(quick_fade);
    }
}

void Mixer::set_music(std::shared_ptr<const Sound> track, double fade_seconds,
                      std::shared_ptr<const Sound> next) {
    const std::scoped_lock lock(state_->mutex);
    state_->music.set(std::move(track), fade_seconds, std::move(next));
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
    return static_cast<int>(std::ranges::count(state_->effects, false, &Voice::is_ending));
}

void Mixer::mix(std::span<float> stereo) {
    State& s = *state_;
    const std::scoped_lock lock(s.mutex);
    std::ranges::fill(stereo, 0.0F);
    if (s.paused) return;
    for (std::size_t at = 0; at < stereo.size(); at += 2 * detail::block_frames)
        s.mix_block(stereo.subspan(at, std::min(2 * detail::block_frames, stereo.size() - at)));
    s.apply_limiter(stereo);
}

} // namespace troupe
