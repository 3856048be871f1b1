#include "app/replay.hpp"

#include "app/flags.hpp"
#include "app/report.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {

Replay::Replay(Recording recording, const std::string& file, const Settings& settings,
               const Assets& assets, bool checked)
    : recording_(std::move(recording)), file_(one_line(file)), assets_(assets), checked_(checked) {
    for (const std::string& name : recording_.actions) {
        const bool known = std::ranges::count(settings.controls.action_names(), name) > 0;
        bits_.push_back(known ? settings.controls.action(name) : Actions{});
    }
    std::erase_if(recording_.start.flags, [&](const auto& flag) {
        return std::ranges::none_of(settings.flags, [&](const GameFlag& declared) {
            return declared.name == flag.first && can_take(declared, flag.second);
        });
    });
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
        if (event.kind == Event::Kind::asset) digests_.try_emplace(event.text, event.first);
        if (event.kind == Event::Kind::checksum && checked_) {
            checksums_[event.tick] = {static_cast<std::uint32_t>(event.first),
                                      static_cast<std::uint32_t>(event.second)};
        }
        if (event.kind != Event::Kind::reload || !changes_.empty()) continue;
        changes_ = fmt::format("; its assets were changed as it ran, at tick {}", event.tick);
        warn(file_ + ":" + changes_.substr(1));
    }
}

RunStart Replay::start_with(const FlagValues& given) const {
    RunStart start = recording_.start;
    for (const auto& [name, value] : given) {
        const PlainValue& recorded = start.flags.try_emplace(name, value).first->second;
        if (recorded == value) continue;
        throw Error(fmt::format("{}: it was recorded with --{} {}, not {}", file_, name,
                                recorded.to_text(), value.to_text()));
    }
    return start;
}

TickInput Replay::next_input(const Session& /*session*/) {
    TickInput input = playhead_.advance(recording_);
    for (PlayerFrame& player : input.frame.players) {
        for (Actions* actions : {&player.held, &player.pressed, &player.released}) {
            Actions renamed;
            for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
                if ((actions->bits >> bit & 1) != 0) renamed |= bits_[bit];
            }
            *actions = renamed;
        }
    }
    return input;
}

void Replay::compare_assets() {
    for (const SourceFile& file : assets_.sources().subspan(assets_compared_)) {
        ++assets_compared_;
        const auto recorded = digests_.find(file.name);
        if (recorded == digests_.end() || recorded->second == file.digest) continue;
        const std::string change = "the asset " + quote(file.name) + " has changed since";
        warn(file_ + ": " + change + " it was recorded");
        if (changes_.empty()) changes_ = "; " + change;
    }
}

void Replay::confirmed(const TickResult& result) {
    compare_assets();
    const auto due = checksums_.find(result.ticks);
    const bool is_due = due != checksums_.end() && result.checksum;
    const bool differs =
        is_due && (result.checksum->own != due->second.own ||
                   (due->second.stages != 0 && result.checksum->stages != due->second.stages));
    const bool quit_early =
        checked_ && result.quit && !recording_.cut_short && result.ticks < recording_.ticks;
    if (differs || quit_early) {
        throw Error(fmt::format("{}: the run first differs from the recording between ticks {} and "
                                "{}{}",
                                file_, last_match_, result.ticks, changes_));
    }
    if (is_due) last_match_ = result.ticks;
}

} // namespace troupe::detail
