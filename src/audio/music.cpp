#include "audio/music.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr std::size_t most_tracks = 4;
// A filter makes a track sound a little before its first frame.
constexpr std::size_t lead_frames = 128;

} // namespace

void Music::set(std::shared_ptr<const Sound> track, double fade,
                std::shared_ptr<const Sound> next) {
    if (track == track_ && next == next_) return;
    const bool only_queues = track == track_ && next;
    queued_.reset();
    if (next) queued_.emplace(SoundReader(next, SoundReader::Ending::never), SoundStyle{}, rate_);
    track_ = std::move(track);
    next_ = std::move(next);
    const Voice* now = playing();
    if (now == nullptr || (!only_queues && now->sound() != track_.get())) cross_fade(fade);
}

bool Music::has_begun() const {
    return std::ranges::any_of(tracks_, [](const Track& each) { return each.voice.has_begun(); });
}

void Music::add_to(std::span<float> stereo, FilterBank& filters) {
    start_next_if_due(stereo.size() / 2);
    for (Track& each : tracks_) each.voice.add_to(stereo, filters);
    tracks_.remove_if([](const Track& each) { return each.voice.is_over(); });
}

Voice* Music::playing() {
    for (Track& each : tracks_) {
        if (!each.was_followed && !each.voice.is_ending()) return &each.voice;
    }
    return nullptr;
}

void Music::cross_fade(double fade) {
    for (Track& each : tracks_) {
        each.voice.set_ending(SoundReader::Ending::never);
        each.voice.fade_out(fade);
    }
    if (!track_) return;
    // One that has not yet died away keeps its place, so a change that is taken back is no restart.
    for (Track& each : tracks_) {
        if (each.voice.sound() == track_.get() && !each.was_followed && !each.voice.is_over())
            return each.voice.fade_back(fade);
    }
    if (tracks_.size() >= most_tracks) tracks_.pop_front();
    tracks_.push_back({Voice({track_, SoundReader::Ending::never}, {}, rate_)});
    tracks_.back().voice.fade_in(fade);
}

void Music::start_next_if_due(std::size_t frames) {
    Voice* now = playing();
    if (now == nullptr) return;
    const bool leaves = queued_ && queued_->sound() != now->sound();
    now->set_ending(leaves ? SoundReader::Ending::at_the_loop_end : SoundReader::Ending::never);
    if (!leaves) return;
    const auto left = now->end_within(static_cast<double>(frames + lead_frames));
    if (!left) return;
    queued_->follow(*now, *left);
    for (Track& each : tracks_) each.was_followed = each.was_followed || &each.voice == now;
    tracks_.push_back({std::move(*queued_)});
    queued_.reset();
}

} // namespace troupe::detail
