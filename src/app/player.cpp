#include "app/player.hpp"

#include "app/game_id.hpp"
#include "app/recording_folder.hpp"
#include "app/report.hpp"
#include "app/sync_test.hpp"
#include "context/driver.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "platform/folders.hpp"

#include <troupe/core/names.hpp>

#include <random>
#include <utility>

namespace troupe::detail {
namespace {

InputScript read_script(const Settings& settings, const RunFlags& flags) {
    if (flags.input.empty()) return {};
    return {read_text_file(flags.input), flags.input, settings.controls};
}

std::optional<Replay> open_replay(const Settings& settings, const RunFlags& flags) {
    const std::string& file = flags.replay.empty() ? flags.resume : flags.replay;
    if (file.empty()) return {};
    if (std::error_code missing; std::filesystem::equivalent(file, flags.record, missing))
        throw Error(one_line(file) +
                    ": --record would overwrite the recording that is being played");
    return Replay(read_recording(file), file, settings, flags.resume.empty());
}

std::unique_ptr<Platform> open_platform(const Settings& settings, const RunFlags& flags) {
    if (flags.headless) return open_headless();
    return open_window(
        {settings.title, settings.size, settings.scale, settings.full_screen || flags.full_screen});
}

std::string replay_hint(const RecordingFile& recording) {
    return "this run can be played again with --replay " + one_line(recording.path().string());
}

} // namespace

Player::Player(Settings settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
               RunFlags flags, MakeTools make_tools)
    : settings_(std::move(settings)), flags_(std::move(flags)),
      script_(read_script(settings_, flags_)), replay_(open_replay(settings_, flags_)),
      data_folder_(find_data_folder()),
      saves_(data_folder_ && (!replay_ || flags_.keep_saves)
                 ? std::make_unique<SaveKeeper>(open_storage(*data_folder_), notice_)
                 : nullptr),
      timeline_(settings_, assets, make, choose_seed(),
                replay_  ? replay_->recording().saves
                : saves_ ? saves_->latest()
                         : Saves(),
                flags_.hash),
      last_tick_(flags_.ticks), devices_(timeline_.session().context().controls()),
      frame_(settings_.size), platform_(open_platform(settings_, flags_)),
      loop_({.interval = per_second(settings_.rate), .shortest_frame = shortest_frame()},
            flags_.headless ? static_cast<Clock&>(manual_clock_) : steady_clock_) {
    if (flags_.sync_test && !timeline_.session().game().can_copy())
        throw Error("--sync-test needs a game that can be copied, and this one cannot");
    const std::int64_t recorded = replay_ ? replay_->recording().ticks : 0;
    if (!flags_.replay.empty()) last_tick_ = std::min(last_tick_.value_or(recorded), recorded);
    // With nobody to close it, a headless run ends a second after its input does.
    if (flags_.headless && !last_tick_)
        last_tick_ = std::max(script_.last_tick() + settings_.rate, recorded);

    if (!flags_.record.empty() || data_folder_) write_recording([&] { start_recording(); });
    has_speaker_ = platform_->start_sound([this](std::span<float> out) { mixer_.mix(out); });
    if (make_tools != nullptr) tools_ = make_tools(*this);
    loop_.on_tick([this] { tick(); });
    if (!flags_.headless) {
        loop_.on_draw([this](double slice) {
            if (paused()) slice = last_slice;
            const Image& frame = tools_ ? tools_->draw(slice) : draw(slice);
            const bool has_notice = notice_.update(steady_clock_.now());
            platform_->present(has_notice ? notice_.over(frame, settings_.size) : frame);
        });
    }
    if (last_tick_ != 0) loop_.start();
}

// A run that is not the player's own must not touch their saves or push out their recordings.
std::optional<std::filesystem::path> Player::find_data_folder() {
    if (flags_.headless || !flags_.replay.empty()) return {};
    try {
        return data_folder(folder_name(game_id(settings_, flags_.program)));
    } catch (const Error& error) {
        notice_.cannot_save(error.what());
        return {};
    }
}

void Player::start_recording() {
    if (flags_.record.empty()) {
        recording_.emplace(new_recording_in(*data_folder_ / "recordings"), timeline_.recording());
        make_room_for(recording_->path());
    } else {
        recording_.emplace(flags_.record, timeline_.recording());
    }
    say_on_crash(flags_.program, replay_hint(*recording_));
}

// A person wants a different game each time; a script wants the same one.
std::uint64_t Player::choose_seed() const {
    if (replay_) return replay_->recording().seed;
    const bool scripted = flags_.headless || !flags_.input.empty();
    return flags_.seed.value_or(scripted ? 0 : std::random_device()());
}

// A little under the display's own frame, so that it binds only where vsync does not.
Interval Player::shortest_frame() const {
    const int rate = platform_->refresh_rate();
    return rate > 0 ? per_second(rate * 1.1) : Interval{};
}

const Image& Player::draw(double slice, DrawListener* listener) {
    timeline_.session().draw(frame_, slice, listener);
    return frame_;
}

bool Player::frame() {
    try {
        if (replay_ && !flags_.resume.empty()) resume();
        if (loop_.running()) pump();
    } catch (...) {
        fail();
    }
    if (!loop_.running()) finish();
    return loop_.running();
}

void Player::pump() {
    // Until now, and with no window, there is nothing to save, and a signal just ends the process.
    if (!signals_ && !flags_.headless) {
        signals_ = catch_quit_signals([this] {
            if (saves_) saves_->rescue();
        });
    }
    const WindowState window = platform_->poll(devices_);
    if (window.closed || (signals_ && signals_->received())) return loop_.stop();
    loop_.set_hidden(window.minimised);
    if (tools_) tools_->poll(window);
    try {
        if (loop_.pump()) loop_.rest();
    } catch (const LoopError& error) {
        std::rethrow_exception(error.original()); // the loop's count of ticks ignores rewinds
    }
    // A browser may close a hidden tab with no further warning.
    if (!std::exchange(minimised_, window.minimised) && window.minimised) flush_saves();
}

void Player::tick() {
    const Context& context = timeline_.session().context();
    if (timeline_.now() < timeline_.end() && (replay_ || paused())) {
        timeline_.step();
    } else if (timeline_.now() != last_tick_) {
        branch();
        if (!replay_) script_.play(timeline_.now(), devices_);
        play_new_tick(replay_ ? replay_->next_input() : devices_.take_frame());
        if (saves_) saves_->offer(context.saves(), settings_.rate / 2);
    }
    devices_.set_map(context.controls());
    if (has_speaker_ && !paused()) sound_out();

    if (!context.quitting() && timeline_.now() != last_tick_) return;
    if (replay_ && tools_ && tools_->in_use()) {
        last_tick_ = timeline_.now();
        return pause();
    }
    loop_.stop();
}

void Player::play_new_tick(InputFrame input) {
    timeline_.record(std::move(input));
    const auto update_file = [&] { recording_->add_new_events(timeline_.recording()); };
    if (recording_) write_recording(update_file);
    const auto start = steady_clock_.now();
    if (flags_.sync_test) {
        step_twice(timeline_);
    } else {
        timeline_.step(timeline_.now() + 1 == last_tick_ || (replay_ && replay_->needs_sum()));
    }
    const auto time = steady_clock_.now() - start;
    if (recording_) write_recording(update_file);
    if (replay_) replay_->check(timeline_.session());
    if (tools_) tools_->ticked(time);
}

void Player::sound_out() {
    const Context& context = timeline_.session().context();
    const auto& [cues, music, fade] = ContextDriver::soundtrack(context);
    mixer_.set_volumes(context.volumes());
    mixer_.set_music(music, fade);
    for (const auto& [sound, style] : cues) mixer_.play(sound, style);
}

// As fast as it goes, unseen and unheard. The player takes over where the recording ends.
void Player::resume() {
    const auto is_over = [&] {
        return timeline_.session().context().quitting() || timeline_.now() == last_tick_;
    };
    while (timeline_.now() < replay_->recording().ticks && !is_over()) {
        if (timeline_.now() % 64 == 63 && platform_->poll(devices_).closed) return loop_.stop();
        play_new_tick(replay_->next_input());
    }
    replay_.reset();
    devices_.take_frame(); // what was tapped meanwhile was not meant for the game
    if (saves_ && !saves_->take_over(timeline_.session().context().saves())) saves_.reset();
    if (is_over()) loop_.stop();
}

void Player::branch() {
    if (timeline_.now() == timeline_.end()) return;
    timeline_.cut();
    if (!recording_) return;
    const std::filesystem::path path = recording_->path();
    write_recording([&] { recording_.emplace(path, timeline_.recording()); });
}

// A recording that nobody asked for is not worth ending a game over.
template <class Write>
void Player::write_recording(Write write) {
    try {
        write();
    } catch (const Error& error) {
        recording_.reset();
        if (!flags_.record.empty()) throw;
        warn(std::string(error.what()) + "; this run is not recorded");
    }
}

void Player::pause() {
    flush_saves();
    mixer_.set_paused(true);
    loop_.pause();
}

void Player::play_on() {
    devices_.take_frame(); // what was tapped meanwhile was not meant for the game
    mixer_.set_paused(false);
    loop_.resume();
}

void Player::step() {
    pause();
    loop_.step();
}

void Player::reload() {
    branch();
    timeline_.reload();
}

void Player::flush_saves() {
    if (saves_) saves_->flush();
}

void Player::finish() {
    timeline_.close();
    flush_saves();
    if (recording_) write_recording([&] { recording_->finish(timeline_.recording()); });
    if (tools_) tools_->finish();
    if (!flags_.screenshot.empty()) {
        save_png(draw(last_slice), flags_.screenshot);
    } else if (flags_.headless) {
        draw(last_slice); // so that a fault in `draw` does not pass unseen
    }
    if (flags_.sync_test)
        warn(fmt::format("{} ticks were played twice, with no difference", timeline_.end()));
    if (flags_.hash) fmt::print("{:016x}\n", timeline_.session().hash());
    if (saves_) saves_->check_written();
}

void Player::fail() {
    std::string why = message_of(std::current_exception());
    flush_saves();
    if (recording_) write_recording([&] { recording_->finish(timeline_.recording()); });
    if (recording_) why += "; " + replay_hint(*recording_);
    throw Error(why);
}

int play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         const RunFlags& flags, MakeTools make_tools) {
    const auto player = std::make_shared<Player>(settings, assets, make, flags, make_tools);
    return player->platform().run([player]() -> std::optional<int> {
        try {
            return player->frame() ? std::nullopt : std::optional(0);
        } catch (...) {
            return report_failure(player->flags().program);
        }
    });
}

} // namespace troupe::detail
