#include "app/app.hpp"

#include "app/catch_up.hpp"
#include "app/game_id.hpp"
#include "app/online/waiting_room.hpp"
#include "app/report.hpp"
#include "app/starting_language.hpp"
#include "context/driver.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"

#include <troupe/core/names.hpp>

#include <utility>

namespace troupe::detail {
namespace {

// A run that is not the player's own must not touch their saves or push out their recordings.
std::optional<std::filesystem::path> find_data_folder(const Settings& settings,
                                                      const RunFlags& flags,
                                                      const Surroundings& surroundings,
                                                      Notice& notice) {
    if (flags.headless || !flags.replay.empty()) return {};
    try {
        return surroundings.data_folder(folder_name(game_id(settings, flags.program)));
    } catch (const Error& error) {
        notice.cannot_save(error.what());
        return {};
    }
}

InputScript read_script(const Settings& settings, const RunFlags& flags) {
    if (flags.input.empty()) return {};
    return {read_text_file(flags.input), flags.input, settings.controls};
}

std::optional<Replay> open_replay(const Settings& settings, const RunFlags& flags,
                                  const Assets& assets) {
    const std::string& file = flags.replay.empty() ? flags.resume : flags.replay;
    if (file.empty()) return {};
    if (std::error_code missing; std::filesystem::equivalent(file, flags.record, missing))
        throw Error(one_line(file) +
                    ": --record would overwrite the recording that is being played");
    return Replay(read_recording(file), file, settings, assets, flags.resume.empty());
}

} // namespace

App::App(Settings settings, std::shared_ptr<Assets> assets, MakeGame make, RunFlags flags,
         MakeTools make_tools, Surroundings surroundings)
    : settings_(std::move(settings)), assets_(std::move(assets)), make_(std::move(make)),
      flags_(std::move(flags)), make_tools_(make_tools), surroundings_(std::move(surroundings)),
      clock_(surroundings_.clock != nullptr ? *surroundings_.clock : steady_clock_),
      data_folder_(find_data_folder(settings_, flags_, surroundings_, notice_)),
      replay_(open_replay(settings_, flags_, *assets_)),
      // The saves of an online recording may be anyone's.
      profile_(!replay_ || (flags_.keep_saves && !replay_->is_online()) ? data_folder_
                                                                        : std::nullopt,
               settings_.rate, notice_),
      live_(read_script(settings_, flags_), profile_, settings_.controls),
      connection_({settings_, flags_, surroundings_, clock_, *assets_, profile_, display_}),
      follower_(connection_, clock_,
                [this](RunStart start) { return make_run(make_, std::move(start)); }),
      run_(first_run()), last_tick_(flags_.ticks),
      display_(settings_, flags_, profile_, surroundings_), rumbler_(platform(), live_.devices()),
      local_(settings_, assets_, profile_), loop_clock_(clock_, flags_.headless),
      loop_({.interval = per_second(settings_.rate)}, loop_clock_) {
    const std::int64_t recorded = replay_ ? replay_->ticks() : 0;
    if (!flags_.replay.empty()) last_tick_ = std::min(last_tick_.value_or(recorded), recorded);
    // With nobody to close it, a headless run ends a second after its input does.
    if (flags_.headless && !last_tick_)
        last_tick_ = std::max(live_.script().last_tick() + settings_.rate, recorded);

    speaker_.start(platform());
    flags_.is_online() ? connection_.follow_flags() : begin_run();
    loop_.on_tick([this] { tick(); });
    if (!flags_.headless) loop_.on_draw([this](double slice) { present(slice); });
    if (last_tick_ != 0 || flags_.is_online()) loop_.start();
}

std::unique_ptr<Run> App::make_run(const MakeGame& make, RunStart start) const {
    return std::make_unique<Run>(settings_, assets_, make, std::move(start));
}

std::unique_ptr<Run> App::first_run() {
    // It goes into this run's preferences, and so into its recording, but only a choice is stored.
    if (const auto tag = starting_language(settings_, flags_, *assets_, profile_.preferences()))
        profile_.start_in_language(*tag);
    if (flags_.full_screen) profile_.start_in_full_screen();
    return make_run(flags_.is_online() ? maker_of<WaitingRoom>(&online()) : make_,
                    replay_ ? replay_->start_with(flags_.game) : offline_start());
}

RunStart App::offline_start() const {
    return {flags_.new_seed(), profile_.saves(), profile_.preferences(), flags_.game,
            profile_.slots()};
}

void App::begin_run() {
    run_->follow_flags(flags_, data_folder_);
    if (replay_) runner().add_listener(*replay_);
    if (!replay_ || flags_.resume.empty()) {
        runner().add_listener(speaker_);
        runner().add_listener(rumbler_);
    }
    if (is_shared()) {
        run_->share({connection_, clock_, live_, local_, profile_, notice_}, last_tick_);
    } else if (!replay_) {
        profile_.set_preferences(runner().session().context().preferences()); // the constructor's
        go_live();
    }
    const OnlineRun* shared = run_->online();
    rumbler_.set_seating(shared != nullptr ? shared->seating() : Seating());
    speaker_.take_volumes_from(shared != nullptr ? &local_.machine() : nullptr);
    runner().add_listener(*this); // after the profile, so a callback that throws loses no save
    if (make_tools_ != nullptr) tools_ = make_tools_(*this);
    if (SaveKeeper* keeper = profile_.keeper(); keeper != nullptr && tools_)
        keeper->expect_rewinds();
}

// From here on the run is the player's own.
void App::go_live() {
    replay_.reset();
    runner().add_listener(profile_);
    live_.devices().set_map(profile_.preferences().controls(settings_.controls));
    live_.forget_taps();
}

// For --resume: as fast as it goes, and unheard.
void App::skip_through_replay() {
    if (!replay_) return;
    const std::int64_t end = std::min(replay_->ticks(), last_tick_.value_or(replay_->ticks()));
    CatchUp catch_up(end, clock_.now());
    if (tools_) tools_->skip_to(end);
    while (runner().now() < end && runner().now() != last_tick_) {
        play_new_tick();
        const auto now = clock_.now();
        if (!catch_up.should_poll(now)) continue;
        const WindowState window = platform().poll(live_.devices());
        if (window.closed) return loop_.stop();
        if (std::ranges::count(window.strokes, Source(Key::escape)) > 0) break;
        if (catch_up.should_say(now))
            warn("catching up: " + catch_up.progress(runner().now(), now));
        if (flags_.headless || !catch_up.should_show(now)) continue;
        present_banner("Catching up: " + catch_up.progress(runner().now(), now) +
                       ".\nEscape plays on from here.");
    }
    if (tools_) tools_->skip_to(runner().now());
    runner().remove_listener(*replay_);
    runner().add_listener(speaker_);
    runner().add_listener(rumbler_);
    profile_.take_over(runner().session().context());
    go_live();
    if (runner().now() == last_tick_) loop_.stop();
}

void App::end_run() {
    run_->settle();
    rumbler_.stop();
    flush_saves();
    run_->finish_recording();
    if (tools_) tools_->finish();
    // Online, only the room can say what a slot held.
    if (SaveKeeper* keeper = profile_.keeper(); keeper != nullptr && run_->online() == nullptr)
        keeper->finish_calls();
}

void App::drop_run() {
    end_run();
    tools_.reset();
    run_->close();
}

void App::switch_to(std::unique_ptr<Run> next) {
    if (paused()) play_on();
    flags_.sync_test = false;
    if (SaveKeeper* keeper = profile_.keeper()) keeper->begin_run();
    live_.skip_script(runner().now());
    loop_.set_time_scale(1);
    run_ = std::move(next);
    begin_run();
}

bool App::frame() {
    try {
        if (!flags_.resume.empty()) skip_through_replay();
        if (loop_.running()) pump();
    } catch (const RoomFault& fault) {
        throw RoomFault(give_up(), fault.reason);
    } catch (...) {
        throw Error(give_up());
    }
    if (!loop_.running()) finish();
    return loop_.running();
}

void App::pump() {
    // Until now, and with no window, there is nothing to save, and a signal just ends the process.
    if (!signals_ && !flags_.headless) {
        signals_ = surroundings_.catch_quit_signals([this] {
            if (SaveKeeper* keeper = profile_.keeper()) keeper->rescue();
        });
    }
    follow_game(); // the session may have been rewound
    const WindowState window = platform().poll(live_.devices());
    if (window.closed || (signals_ && signals_->received())) return loop_.stop();
    display_.follow(window, !replay_);
    loop_.set_shortest_frame(display_.shortest_frame());
    loop_.set_hidden(window.minimised);
    if (tools_) tools_->poll(window);
    if (is_shared()) follow_room();
    loop_clock_.set_hurries(flags_.headless && !is_shared());
    try {
        loop_.pump();
    } catch (const LoopError& error) {
        std::rethrow_exception(error.original()); // the loop's count of ticks ignores rewinds
    }
    OnlineRun* shared = run_->online();
    if (shared != nullptr) loop_.set_time_scale(shared->netplay().end_frame(loop_.slice()));
    connection_.send();
    const bool hurries = shared != nullptr && shared->netplay().should_hurry();
    if (loop_.running() && !hurries) loop_.rest();
    // A browser may close a hidden tab with no further warning.
    if (!std::exchange(is_minimised_, window.minimised) && window.minimised) flush_saves();
}

void App::follow_room() {
    if (std::unique_ptr<Run> started = follower_.receive(run_->online())) {
        drop_run();
        switch_to(std::move(started));
    }
    OnlineRun* shared = run_->online();
    if (shared != nullptr && shared->begin_frame()) close_local_scene();
    if (const auto fault = follower_.reason_to_leave(shared)) leave_room(*fault);
}

// A game that was started for this room ends with it. One that came by a lobby goes back.
void App::leave_room(const std::string& fault) {
    const bool has_begun = run_->online() != nullptr;
    if (flags_.is_online() || (has_begun && (flags_.headless || runner().now() == last_tick_))) {
        if (fault.empty()) return loop_.stop();
        if (has_begun) run_->settle(); // so that a replay elsewhere shows a difference
        connection_.fail(fault);
    }
    if (!has_begun) return connection_.close(fault);

    drop_run();
    if (!fault.empty()) warn(fault);
    flags_.record.clear(); // it has the online run
    flags_.gif.clear();
    close_local_scene();
    connection_.close(fault);
    if (!fault.empty()) notice_.tell(online().fault);
    switch_to(make_run(make_, offline_start()));
}

void App::follow_game() {
    if (replay_) return;
    InputCollector& devices = live_.devices();
    const Context& ctx = runner().session().context();
    if (const Session* scene = local_.session()) {
        detail::follow_game(devices, scene->context());
    } else if (const OnlineRun* shared = run_->online()) {
        detail::follow_game(devices, ctx, shared->seating(), &local_.machine());
    } else {
        detail::follow_game(devices, ctx);
    }
    const std::optional<TextRequest>& request = devices.keyboard_request();
    platform().set_text_field(request ? std::optional(request->field) : std::nullopt);
}

void App::tick() {
    if (const Session* scene = local_.session()) {
        tick_local_scene(*scene);
        if (run_->online() == nullptr) return stand_still();
    }
    if (OnlineRun* shared = run_->online()) return tick_online(*shared);
    if (!is_shared()) tick_offline();
}

void App::tick_online(OnlineRun& shared) {
    const auto start = clock_.now();
    const std::int64_t before = runner().now();
    const auto play = [&] { shared.netplay().tick(); };
    const std::optional<int> seat = online().player;
    if (seat && local_.session() == nullptr) {
        display_.watch_tick(runner().session(), *seat, play);
    } else {
        play();
    }
    follow_game();
    if (runner().now() == before) return stand_still();
    if (tools_) tools_->ticked(clock_.now() - start);
}

void App::tick_offline() {
    if (runner().now() < runner().end() && (replay_ || paused())) {
        runner().play();
    } else if (runner().now() != last_tick_) {
        play_new_tick();
    }
    if (runner().now() != last_tick_) return;
    const bool is_watched = replay_ && tools_ && tools_->in_use();
    is_watched ? pause() : loop_.stop();
}

void App::stand_still() {
    speaker_.stood_still(runner().session().context().dt());
    if (run_->online() == nullptr) rumbler_.stop();
}

void App::play_new_tick() {
    const auto start = clock_.now();
    InputSource& source = replay_ ? static_cast<InputSource&>(*replay_) : live_;
    runner().cut();
    runner().add_input(source.next_input(runner().session()));
    display_.watch_tick(runner().session(), 0, [&] { run_->play(); });
    follow_game();
    if (tools_) tools_->ticked(clock_.now() - start);
}

void App::tick_local_scene(const Session& scene) {
    if (run_->online() == nullptr) {
        live_.play_script(runner().now());
        live_.skip_script(1);
    }
    using Outcome = LocalScenes::Outcome;
    Outcome outcome = Outcome::goes_on;
    display_.watch_tick(scene, 0, [&] { outcome = local_.tick(live_.devices().take_frame()); });
    speaker_.played_local(scene.context());
    if (outcome == Outcome::quit) loop_.stop();
    if (outcome != Outcome::goes_on) {
        close_local_scene();
        if (run_->online() == nullptr) connection_.leave(); // nothing would show the room
    }
    follow_game();
    const std::int64_t ticks = runner().now() + live_.script_offset();
    if (!is_shared() && last_tick_ && ticks >= *last_tick_) loop_.stop();
}

// The key that closed it must not reach the game as a press.
void App::close_local_scene() {
    if (local_.session() == nullptr) return;
    local_.close();
    live_.let_go();
}

void App::confirmed(const TickResult& result) {
    const OnlineRun* shared = run_->online();
    if (result.quit && shared == nullptr) last_tick_ = result.ticks;
    if (replay_ || (shared != nullptr && shared->is_in_the_past())) return;
    for (const std::shared_ptr<const LocalRequest>& request : result.local_requests) {
        const std::vector<int>& players = request->players;
        if (shared == nullptr || players.empty() ||
            std::ranges::count(players, online().player) > 0)
            local_.open(request->make, run_->start().flags, connection_);
    }
    if (!settings_.on_announce) return;
    for (const Announcement& announcement : result.announcements)
        settings_.on_announce(announcement);
}

Screen& App::draw_game(double slice, bool smooth, const DrawListener* listener) {
    const auto start = clock_.now();
    DrawInput input{slice, &live_.devices().devices(), smooth, listener};
    input.local = local_.session();
    if (run_->online() != nullptr) {
        input.machine = &local_.machine();
        input.seat = online().player;
    }
    Screen& screen = display_.draw(runner().session(), input);
    if (tools_) tools_->drawn(clock_.now() - start);
    return screen;
}

const Image& App::draw(double slice, const DrawListener* listener) {
    return draw_game(slice, false, listener).flattened();
}

void App::present(double slice) {
    OnlineRun* shared = run_->online();
    if (paused() || (shared != nullptr && shared->netplay().is_waiting())) slice = last_slice;
    const bool has_notice = notice_.update(clock_.now());
    const bool has_overlay = tools_ && tools_->has_overlay();
    if (online().phase == OnlineStatus::Phase::catching_up && local_.session() == nullptr) {
        Image frame = draw(last_slice);
        Canvas canvas(frame);
        draw_catching_up(canvas, online().progress);
        return display_.present(frame);
    }
    if (!has_notice && shared != nullptr && connection_.client()->is_out_of_touch())
        return present_banner("Trying to reach the room...");
    if (has_notice || has_overlay) {
        const Image& frame = has_overlay ? tools_->draw(slice) : draw(slice);
        return display_.present(has_notice ? notice_.over(frame, settings_.size) : frame);
    }
    platform().present(draw_game(slice, settings_.smooth_scrolling).planes());
}

void App::present_banner(const std::string& words) {
    Notice banner;
    banner.tell(words);
    display_.present(banner.over(draw(last_slice), settings_.size));
}

void App::pause() {
    flush_saves();
    speaker_.set_paused(true);
    rumbler_.stop();
    loop_.pause();
}

void App::play_on() {
    live_.forget_taps();
    speaker_.set_paused(false);
    loop_.resume();
}

void App::step() {
    pause();
    loop_.step();
}

void App::reload() {
    runner().cut();
    assets_->reload();
    run_->note_reload();
}

void App::flush_saves() {
    if (SaveKeeper* keeper = profile_.keeper()) keeper->flush();
}

void App::finish() {
    end_run();
    if (!flags_.screenshot.empty()) {
        save_png(draw(last_slice), flags_.screenshot);
    } else if (flags_.headless) {
        draw(last_slice); // so that a fault in `draw` does not pass unseen
    }
    if (run_->is_sync_tested())
        warn(fmt::format("{} ticks were played twice, with no difference", runner().end()));
    if (flags_.hash) fmt::print("{:016x}\n", runner().session().hash());
    run_->close();
    connection_.close();
    if (const SaveKeeper* keeper = profile_.keeper()) keeper->check_written();
}

// Puts things away for the exception being handled, and gives the line to report it with.
std::string App::give_up() {
    std::string why = message_of(std::current_exception());
    speaker_.set_paused(true); // the message may be in a box, which the player has to close
    rumbler_.stop();
    flush_saves();
    run_->finish_recording();
    if (const std::string hint = run_->replay_hint(); !hint.empty()) why += "; " + hint;
    run_->close();
    connection_.close();
    return why;
}

int play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         const RunFlags& flags, MakeTools make_tools) {
    const auto app = std::make_shared<App>(settings, assets, make, flags, make_tools);
    return app->platform().run([app]() -> std::optional<int> {
        try {
            return app->frame() ? std::nullopt : std::optional(0);
        } catch (...) {
            return report_failure(app->flags().program);
        }
    });
}

} // namespace troupe::detail
