#include "app/timeline.hpp"

#include <algorithm>

namespace troupe::detail {

Timeline::Timeline(const Settings& settings, std::shared_ptr<Assets> assets, const MakeGame& make,
                   std::uint64_t seed, const Saves& saves, bool summed)
    : recording_{engine_version(),
                 settings.title,
                 seed,
                 settings.rate,
                 settings.controls.action_names(),
                 saves},
      moment_{Session(settings, std::move(assets), make, seed, saves)}, summed_(summed) {
    add_new_assets();
}

void Timeline::record(InputFrame frame) {
    // After a rewind, the player's hands are not where they were at this tick.
    const InputFrame& before = moment_.playhead.frame;
    frame.players.resize(std::max(frame.players.size(), before.players.size()));
    for (std::size_t i = 0; i < frame.players.size(); ++i) {
        PlayerFrame& player = frame.players[i];
        const Actions was = i < before.players.size() ? before.players[i].held : Actions{};
        player.pressed |= player.held & ~was;
        player.released |= was & ~player.held;
    }
    recording_.add_input(before, frame);
}

void Timeline::step(bool summed) {
    const bool is_new = now() == played_;
    const bool due = is_new && (now() + 1) % recording_.rate == 0;
    moment_.session.tick(moment_.playhead.advance(recording_), summed || summed_ || due);
    if (!is_new) return;
    ++played_;
    if (due) add_checksum();
    add_new_assets();
}

void Timeline::cut() {
    std::vector<Event>& events = recording_.events;
    const auto is_later = [&](const Event& event) {
        return event.tick > now() || (event.tick == now() && event.kind < Event::Kind::checksum);
    };
    events.erase(std::ranges::find_if(events, is_later), events.end());
    recording_.ticks = played_ = now();
    assets_noted_ =
        static_cast<std::size_t>(std::ranges::count(events, Event::Kind::asset, &Event::kind));
}

void Timeline::reload() {
    session().context().assets().reload();
    recording_.events.push_back({now(), Event::Kind::reload});
}

void Timeline::close() {
    if (now() == recording_.ticks && now() % recording_.rate != 0) add_checksum();
}

void Timeline::add_checksum() {
    const auto [own, stages] = session().checksum();
    recording_.events.push_back({now(), Event::Kind::checksum, 0, own, stages});
}

void Timeline::add_new_assets() {
    for (const SourceFile& file : session().context().assets().sources().subspan(assets_noted_)) {
        recording_.events.push_back({now(), Event::Kind::asset, 0, file.digest, 0, file.name});
        ++assets_noted_;
    }
}

} // namespace troupe::detail
