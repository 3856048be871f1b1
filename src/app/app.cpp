#include "app/app.hpp"

#include "app/catch_up.hpp"
#include "app/game_id.hpp"
#include "app/recording_folder.hpp"
#include "app/report.hpp"
#include "content/translation/languages.hpp"
#include "context/driver.hpp"
#include "context/translator.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "platform/folders.hpp"
#include "platform/icon.hpp"
#include "platform/locale.hpp"

#include <troupe/core/names.hpp>

#include <random>
#include <utility>

namespace troupe::detail {
namespace {

// A run that is not the player's own must not touch their saves or push out their recordings.
std::optional<std::filesystem::path> find_data_folder(const Settings& settings,
                                                      const RunFlags& flags, Notice& notice) {
    if (flags.headless || !flags.replay.empty()) return {};
    try {
        return data_folder(folder_name(game_id(settings, flags.program)));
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

WindowDef window_for(const Settings& settings, bool full_screen) {
    return {settings.title, settings.size, settings.scale, full_screen,
            settings.assets.empty() ? "" : settings.assets + "/" + icon_file};
}

// A little under the display's own frame, so that it binds only where vsync does not.
Interval shortest_frame_of(const Platform& platform) {
    const int rate = platform.refresh_rate();
    return rate > 0 ? per_second(rate * 1.1) : Interval{};
}

std::string replay_hint(const RecordingFile& recording) {
    return "this run can be played again with --replay " + one_line(recording.path().string());
}

} // namespace

App::App(Settings settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
         RunFlags flags, MakeTools make_tools)
    : settings_(std::move(settings)), flags_(std::move(flags)),
      data_folder_(find_data_folder(settings_, flags_, notice_)),
      replay_(open_replay(settings_, flags_, *assets)),
      profile_(!replay_ || flags_.keep_saves ? data_folder_ : std::nullopt, settings_.rate,
               notice_),
      live_(read_script(settings_, flags_), profile_, settings_.controls),
      start_(choose_start(*assets)), runner_(Session(settings_, assets, make, start_)),
      last_tick_(flags_.ticks), screen_(runner_.session().make_screen()),
      window_{.full_screen = profile_.preferences().full_screen().value_or(settings_.full_screen)},
      platform_(flags_.headless ? open_headless()
                                : open_window(window_for(settings_, window_.full_screen == true))),
      rumbler_(*platform_, live_.devices()),
      loop_({.interval = per_second(settings_.rate)},
            flags_.headless ? static_cast<Clock&>(manual_clock_) : steady_clock_) {
    const std::int64_t recorded = replay_ ? replay_->ticks() : 0;
    if (!flags_.replay.empty()) last_tick_ = std::min(last_tick_.value_or(recorded), recorded);
    // With nobody to close it, a headless run ends a second after its input does.
    if (flags_.headless && !last_tick_)
        last_tick_ = std::max(live_.script().last_tick() + settings_.rate, recorded);

    if (platform_->has_touch_controls())
        touch_panel_.emplace(settings_.touch, settings_.controls, settings_.rate);
    if (flags_.hash) runner_.session().remember_loose_stages();
    if (flags_.sync_test) sync_test_.emplace(runner_);
    if (!flags_.record.empty() || data_folder_) start_recording();
    if (replay_) runner_.add_listener(*replay_);
    speaker_.start(*platform_);
    if (flags_.resume.empty()) runner_.add_listener(speaker_);
    if (flags_.resume.empty()) runner_.add_listener(rumbler_);
    if (!replay_) {
        profile_.set_preferences(runner_.session().context().preferences()); // the constructor's
        go_live();
    }
    runner_.add_listener(*this); // after the profile, so a callback that throws loses no save
    if (make_tools != nullptr) tools_ = make_tools(*this);
    if (SaveKeeper* keeper = profile_.keeper(); keeper != nullptr && tools_)
        keeper->expect_rewinds();

    loop_.on_tick([this] { tick(); });
    if (!flags_.headless) loop_.on_draw([this](double slice) { present(slice); });
    if (last_tick_ != 0) loop_.start();
}

// It goes into this run's preferences, and so into its recording, but only a choice is stored.
void App::choose_language(Assets& assets) {
    const LanguageList list(assets, settings_.source_language);
    if (!flags_.language.empty())
        return profile_.start_in_language(list.nearest_to(flags_.language));
    // A script wants the same game on every machine.
    if (flags_.headless || !flags_.input.empty() || list.tags().size() == 1) return;
    if (nearest_language(profile_.preferences().language(), list.tags())) return;
    for (const std::string& wanted : system_languages()) {
        if (const auto tag = nearest_language(wanted, list.tags()))
            return profile_.start_in_language(*tag);
    }
}

RunStart App::choose_start(Assets& assets) {
    choose_language(assets);
    if (flags_.full_screen) profile_.start_in_full_screen();
    if (replay_) return replay_->start_with(flags_.game);
    // A person wants a different game each time; a script wants the same one.
    const bool scripted = flags_.headless || !flags_.input.empty();
    return {flags_.seed.value_or(scripted ? 0 : std::random_device()()), profile_.saves(),
            profile_.preferences(), flags_.game, profile_.slots()};
}

void App::start_recording() {
    std::filesystem::path path = flags_.record;
    try {
        if (path.empty() && data_folder_) path = new_recording_in(*data_folder_ / "recordings");
    } catch (const Error& error) {
        return warn_unrecorded(error);
    }
    Recorder& recorder = recorder_.emplace(settings_, start_, runner_.session().context().assets());
    runner_.add_listener(recorder);
    recorder.write_to(path, !flags_.record.empty());
    if (flags_.record.empty()) make_room_for(path);
    if (recorder.file() != nullptr) say_on_crash(flags_.program, replay_hint(*recorder.file()));
}

// From here on the run is the player's own.
void App::go_live() {
    replay_.reset();
    runner_.add_listener(profile_);
    live_.devices().set_map(profile_.preferences().controls(settings_.controls));
    live_.forget_taps();
}

// For --resume: as fast as it goes, and unheard.
void App::skip_through_replay() {
    if (!replay_) return;
    const std::int64_t end = std::min(replay_->ticks(), last_tick_.value_or(replay_->ticks()));
    CatchUp catch_up(end, steady_clock_.now());
    if (tools_) tools_->skip_to(end);
    while (runner_.now() < end && runner_.now() != last_tick_) {
        play_new_tick();
        const auto now = steady_clock_.now();
        if (!catch_up.should_poll(now)) continue;
        const WindowState window = platform_->poll(live_.devices());
        if (window.closed) return loop_.stop();
        if (std::ranges::count(window.strokes, Source(Key::escape)) > 0) break;
        if (catch_up.should_say(now)) warn("catching up: " + catch_up.progress(runner_.now(), now));
        if (flags_.headless || !catch_up.should_show(now)) continue;
        Notice banner;
        banner.tell("Catching up: " + catch_up.progress(runner_.now(), now) +
                    ".\nEscape plays on from here.");
        present_image(banner.over(draw(last_slice), settings_.size));
    }
    if (tools_) tools_->skip_to(runner_.now());
    runner_.remove_listener(*replay_);
    runner_.add_listener(speaker_);
    runner_.add_listener(rumbler_);
    profile_.take_over(runner_.session().context());
    go_live();
    if (runner_.now() == last_tick_) loop_.stop();
}

bool App::frame() {
    try {
        if (!flags_.resume.empty()) skip_through_replay();
        if (loop_.running()) pump();
    } catch (...) {
        fail();
    }
    if (!loop_.running()) finish();
    return loop_.running();
}

void App::pump() {
    // Until now, and with no window, there is nothing to save, and a signal just ends the process.
    if (!signals_ && !flags_.headless) {
        signals_ = catch_quit_signals([this] {
            if (SaveKeeper* keeper = profile_.keeper()) keeper->rescue();
        });
    }
    follow_typing(); // the session may have been rewound
    const WindowState window = platform_->poll(live_.devices());
    if (window.closed || (signals_ && signals_->received())) return loop_.stop();
    follow_display(window);
    loop_.set_hidden(window.minimised);
    if (tools_) tools_->poll(window);
    try {
        if (loop_.pump()) loop_.rest();
    } catch (const LoopError& error) {
        std::rethrow_exception(error.original()); // the loop's count of ticks ignores rewinds
    }
    // A browser may close a hidden tab with no further warning.
    if (!std::exchange(window_.minimised, window.minimised) && window.minimised) flush_saves();
}

void App::follow_display(const WindowState& window) {
    if (window.full_screen && !replay_) follow_full_screen(*window.full_screen);
    platform_->set_scaling(profile_.preferences().scaling().value_or(settings_.scaling));
    platform_->set_vsync(profile_.preferences().vsync());
    loop_.set_shortest_frame(shortest_frame_of(*platform_));
}

// The window follows the preference, unless the player has just switched the window.
void App::follow_full_screen(bool is_on) {
    Preferences preferences = profile_.preferences();
    if (is_on != window_.full_screen) preferences.set_full_screen(is_on);
    profile_.set_preferences(preferences);
    const bool wanted = preferences.full_screen().value_or(settings_.full_screen);
    if (wanted != is_on) platform_->set_full_screen(wanted);
    window_.full_screen = wanted;
}

void App::follow_typing() {
    if (replay_) return;
    live_.devices().set_text_requests(ContextDriver::text_requests(runner_.session().context()));
    const std::optional<TextRequest>& request = live_.devices().keyboard_request();
    platform_->set_text_field(request ? std::optional(request->field) : std::nullopt);
}

void App::tick() {
    if (runner_.now() < runner_.end() && (replay_ || paused())) {
        runner_.play();
    } else if (runner_.now() != last_tick_) {
        play_new_tick();
    }
    if (runner_.now() != last_tick_) return;
    replay_&& tools_ && tools_->in_use() ? pause() : loop_.stop();
}

void App::play_new_tick() {
    const auto start = steady_clock_.now();
    InputSource& source = replay_ ? static_cast<InputSource&>(*replay_) : live_;
    runner_.cut();
    runner_.add_input(source.next_input(runner_.session()));
    play_noting_use();
    const Context& ctx = runner_.session().context();
    live_.devices().set_map(ctx.controls());
    live_.devices().set_first_pad_player(ContextDriver::first_pad_player(ctx));
    follow_typing();
    if (tools_) tools_->ticked(steady_clock_.now() - start);
}

void App::play_noting_use() {
    InputUse use;
    const InputUseScope scope(touch_panel_ ? &use : nullptr);
    sync_test_ ? sync_test_->play() : runner_.play();
    if (touch_panel_ && !ContextDriver::was_stopped(runner_.session().context()))
        touch_panel_->update(use);
}

void App::confirmed(const TickResult& result) {
    if (result.quit) last_tick_ = result.ticks;
    if (replay_ || !settings_.on_announce) return;
    for (const Announcement& announcement : result.announcements)
        settings_.on_announce(announcement);
}

void App::draw_game(double slice, bool smooth, const DrawListener* listener) {
    const auto start = steady_clock_.now();
    InputUse use;
    const InputUseScope scope(touch_panel_ ? &use : nullptr);
    runner_.session().draw(screen_, {slice, &live_.devices().devices(), smooth, listener});
    if (touch_panel_) platform_->set_touch_controls(touch_panel_->shown(), use.kept_clear);
    if (tools_) tools_->drawn(steady_clock_.now() - start);
}

const Image& App::draw(double slice, const DrawListener* listener) {
    draw_game(slice, false, listener);
    return screen_.flattened();
}

void App::present(double slice) {
    if (paused()) slice = last_slice;
    const bool has_notice = notice_.update(steady_clock_.now());
    const bool has_overlay = tools_ && tools_->has_overlay();
    if (has_notice || has_overlay) {
        const Image& frame = has_overlay ? tools_->draw(slice) : draw(slice);
        return present_image(has_notice ? notice_.over(frame, settings_.size) : frame);
    }
    draw_game(slice, settings_.smooth_scrolling);
    platform_->present(screen_.planes());
}

void App::present_image(const Image& frame) {
    const Plane plane = Plane::of(frame, settings_.size);
    platform_->present({&plane, 1});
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
    runner_.cut();
    runner_.session().context().assets().reload();
    if (recorder_) recorder_->note_reload();
}

void App::flush_saves() {
    if (SaveKeeper* keeper = profile_.keeper()) keeper->flush();
}

void App::finish() {
    rumbler_.stop();
    flush_saves();
    if (recorder_) {
        recorder_->add_last_checksum(runner_.session());
        recorder_->finish();
    }
    if (tools_) tools_->finish();
    if (!flags_.screenshot.empty()) {
        save_png(draw(last_slice), flags_.screenshot);
    } else if (flags_.headless) {
        draw(last_slice); // so that a fault in `draw` does not pass unseen
    }
    if (sync_test_)
        warn(fmt::format("{} ticks were played twice, with no difference", runner_.end()));
    if (flags_.hash) fmt::print("{:016x}\n", runner_.session().hash());
    if (const SaveKeeper* keeper = profile_.keeper()) keeper->check_written();
}

void App::fail() {
    std::string why = message_of(std::current_exception());
    speaker_.set_paused(true); // the message may be in a box, which the player has to close
    rumbler_.stop();
    flush_saves();
    if (recorder_) recorder_->finish();
    if (recorder_ && recorder_->file() != nullptr) why += "; " + replay_hint(*recorder_->file());
    throw Error(why);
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
