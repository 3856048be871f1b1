#include "app/recorder.hpp"

#include "app/flags.hpp"
#include "app/report.hpp"

#include <algorithm>

namespace troupe::detail {

Recorder::Recorder(const Settings& settings, RunStart start, const Assets& assets)
    : recording_{engine_version(), settings.title, settings.rate, settings.controls.action_names(),
                 std::move(start)},
      assets_(assets) {
    // A later version of the game may have other defaults.
    recording_.start.flags = with_defaults(recording_.start.flags, settings.flags);
    add_new_assets(0);
}

// A recording that nobody asked for is not worth ending a game over.
template <class Write>
void Recorder::try_writing(Write write) {
    try {
        write();
    } catch (const Error& error) {
        file_.reset();
        if (is_required_) throw;
        warn_unrecorded(error);
    }
}

void Recorder::write_to(const std::filesystem::path& path, bool is_required) {
    is_required_ = is_required;
    try_writing([&] { file_.emplace(path, recording_); });
}

void Recorder::update_file() {
    if (file_) try_writing([&] { file_->add_new_events(recording_); });
}

void Recorder::input_confirmed(const TickInput& input, const InputFrame& before) {
    recording_.add_input(before, input);
    update_file();
}

void Recorder::confirmed(const TickResult& result) {
    if (result.checksum && wants_checksum(result.ticks))
        add_checksum(result.ticks, *result.checksum);
    add_new_assets(result.ticks);
    update_file();
}

void Recorder::cut(std::int64_t ticks) {
    std::vector<Event>& events = recording_.events;
    const auto is_later = [&](const Event& event) {
        return event.tick > ticks || (event.tick == ticks && event.is_input());
    };
    events.erase(std::ranges::find_if(events, is_later), events.end());
    recording_.ticks = ticks;
    assets_noted_ =
        static_cast<std::size_t>(std::ranges::count(events, Event::Kind::asset, &Event::kind));
    if (file_) write_to(std::filesystem::path(file_->path()), is_required_);
}

void Recorder::add_last_checksum(const Session& session) {
    const std::int64_t ticks = session.context().tick();
    if (ticks == recording_.ticks && !wants_checksum(ticks))
        add_checksum(ticks, session.checksum());
}

void Recorder::finish() {
    if (file_) try_writing([&] { file_->finish(recording_); });
}

void Recorder::add_checksum(std::int64_t ticks, Checksum checksum) {
    recording_.events.push_back({ticks, Event::Kind::checksum, 0, checksum.own, checksum.stages});
}

void Recorder::add_new_assets(std::int64_t ticks) {
    for (const SourceFile& file : assets_.sources().subspan(assets_noted_)) {
        recording_.events.push_back({ticks, Event::Kind::asset, 0, file.digest, 0, file.name});
        ++assets_noted_;
    }
}

void warn_unrecorded(const Error& why) {
    warn(std::string(why.what()) + "; this run is not recorded");
}

} // namespace troupe::detail
