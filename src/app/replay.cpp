#include "app/replay.hpp"

#include "app/report.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {

Replay::Replay(Recording recording, const std::string& file, const Settings& settings, bool checked)
    : recording_(std::move(recording)), file_(one_line(file)), checked_(checked) {
    for (const std::string& name : recording_.actions) {
        const bool known = std::ranges::count(settings.controls.action_names(), name) > 0;
        bits_.push_back(known ? settings.controls.action(name) : Actions{});
    }
    if (recording_.game != settings.title)
        warn(fmt::format("{} is a recording of {}", file_, quote(recording_.game)));
    if (!checked) return;
    if (recording_.cut_short)
        warn(file_ + " was cut short, so it plays on to the end of its last second");
    if (recording_.engine != engine_version()) {
        checked_ = false;
        warn(fmt::format("{} is from Troupe {}, so only its input is used, and not its checksums",
                         file_, one_line(recording_.engine)));
    }
    for (const Event& event : recording_.events) {
        if (event.kind == Event::Kind::asset) digests_.try_emplace(event.name, event.first);
        if (event.kind != Event::Kind::reload || !changes_.empty()) continue;
        changes_ = fmt::format("; its assets were changed as it ran, at tick {}", event.tick);
        warn(file_ + ":" + changes_.substr(1));
    }
}

InputFrame Replay::next_input() {
    InputFrame frame = playhead_.advance(recording_);
    for (PlayerFrame& player : frame.players) {
        for (Actions* actions : {&player.held, &player.pressed, &player.released}) {
            Actions renamed;
            for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
                if ((actions->bits >> bit & 1) != 0) renamed |= bits_[bit];
            }
            *actions = renamed;
        }
    }
    return frame;
}

const Event* Replay::checksum_due() const {
    const std::vector<Event>& events = recording_.events;
    for (auto at = playhead_.next_event; checked_ && at < events.size(); ++at) {
        if (events[at].tick != playhead_.tick) break;
        if (events[at].kind == Event::Kind::checksum) return &events[at];
    }
    return nullptr;
}

bool Replay::needs_sum() const { return checksum_due() != nullptr; }

void Replay::compare_assets(const Assets& assets) {
    for (const SourceFile& file : assets.sources().subspan(assets_compared_)) {
        ++assets_compared_;
        const auto recorded = digests_.find(file.name);
        if (recorded == digests_.end() || recorded->second == file.digest) continue;
        const std::string change = "the asset " + quote(file.name) + " has changed since";
        warn(file_ + ": " + change + " it was recorded");
        if (changes_.empty()) changes_ = "; " + change;
    }
}

void Replay::check(const Session& session) {
    compare_assets(session.context().assets());
    const Event* due = checksum_due();
    const Checksum now = due != nullptr ? session.checksum() : Checksum{};
    const bool differs = due != nullptr &&
                         (now.own != due->first || (due->second != 0 && now.stages != due->second));
    const bool quit_early = checked_ && session.context().quitting() && !recording_.cut_short &&
                            playhead_.tick < recording_.ticks;
    if (differs || quit_early) {
        throw Error(fmt::format("{}: the run first differs from the recording between ticks {} and "
                                "{}{}",
                                file_, last_match_, playhead_.tick, changes_));
    }
    if (due != nullptr) last_match_ = playhead_.tick;
}

} // namespace troupe::detail
