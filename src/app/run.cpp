#include "app/run.hpp"

#include "app/recording_folder.hpp"
#include "core/errors.hpp"
#include "platform/signals.hpp"

#include <troupe/core/names.hpp>

namespace troupe::detail {

Run::Run(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         RunStart start)
    : settings_(settings), assets_(*assets), start_(std::move(start)),
      runner_(Session(settings, assets, make, start_)) {}

void Run::follow_flags(const RunFlags& flags, const std::optional<std::filesystem::path>& folder) {
    if (flags.hash) runner_.session().remember_loose_stages();
    if (flags.sync_test) sync_test_.emplace(runner_);
    if (!flags.record.empty() || folder) record(flags, folder);
}

void Run::record(const RunFlags& flags, const std::optional<std::filesystem::path>& folder) {
    std::filesystem::path path = flags.record;
    try {
        if (path.empty() && folder) path = new_recording_in(*folder / "recordings");
    } catch (const Error& error) {
        return warn_unrecorded(error);
    }
    Recorder& recorder = recorder_.emplace(settings_, start_, assets_);
    runner_.add_listener(recorder);
    recorder.write_to(path, !flags.record.empty());
    if (flags.record.empty()) make_room_for(path);
    if (recorder.file() != nullptr) say_on_crash(flags.program, replay_hint());
}

void Run::share(const OnlineRun::Needs& needs, std::optional<std::int64_t> last_tick) {
    online_.emplace(needs, runner_, last_tick);
}

void Run::note_reload() {
    if (recorder_) recorder_->note_reload();
}

void Run::settle() {
    if (online_) online_->netplay().settle();
    if (recorder_) recorder_->add_last_checksum(runner_.session());
}

void Run::finish_recording() {
    if (recorder_) recorder_->finish();
}

std::string Run::replay_hint() const {
    if (!recorder_ || recorder_->file() == nullptr) return {};
    return "this run can be played again with --replay " +
           one_line(recorder_->file()->path().string());
}

void Run::close() {
    online_.reset();
    if (recorder_) runner_.remove_listener(*recorder_);
    recorder_.reset();
}

} // namespace troupe::detail
