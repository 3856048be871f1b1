#include "app/play.hpp"

#include "app/session.hpp"
#include "core/files.hpp"

#include <troupe/input/script.hpp>
#include <troupe/loop/loop.hpp>
#include <troupe/platform/platform.hpp>

#include <fmt/core.h>

#include <random>

namespace troupe::detail {
namespace {

InputScript read_script(const Settings& settings, const RunFlags& flags) {
    if (flags.input.empty()) return {};
    return {read_text_file(flags.input), flags.input, settings.controls};
}

// A person wants a different game each time; a script wants the same one.
std::uint64_t seed_for(const RunFlags& flags) {
    return flags.seed.value_or(flags.headless || !flags.input.empty() ? 0 : std::random_device()());
}

class Player {
public:
    Player(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
           const RunFlags& flags)
        : flags_(flags), script_(read_script(settings, flags)), input_(settings.controls),
          session_(settings, assets, make, seed_for(flags)), last_tick_(flags.ticks),
          platform_(flags.headless ? open_headless()
                                   : open_window({settings.title, settings.size, settings.scale,
                                                  settings.full_screen || flags.full_screen})),
          loop_({.interval = per_second(settings.rate), .shortest_frame = shortest_frame()},
                clock()) {
        // With nobody to close it, a headless run ends a second after its input does.
        if (flags.headless && !last_tick_) last_tick_ = script_.last_tick() + settings.rate;
        loop_.on_tick([this] { tick(); });
        if (!flags.headless)
            loop_.on_draw([this](double slice) { platform_->present(session_.draw(slice)); });
    }

    void run() {
        if (last_tick_ != 0) loop_.start();
        while (loop_.running()) {
            const WindowState window = platform_->poll(input_);
            if (window.closed) break;
            loop_.set_hidden(window.minimised);
            if (loop_.pump()) loop_.rest();
        }
        if (!flags_.screenshot.empty()) save_png(session_.draw(last_slice), flags_.screenshot);
        if (flags_.hash) fmt::print("{:016x}\n", session_.checksum());
    }

private:
    // Resting on a manual clock takes no time.
    Clock& clock() { return flags_.headless ? static_cast<Clock&>(manual_clock_) : steady_clock_; }

    // A little under the display's own frame, so that it binds only where vsync does not.
    Interval shortest_frame() const {
        const int rate = platform_->refresh_rate();
        return rate > 0 ? per_second(rate * 1.1) : Interval{};
    }

    void tick() {
        script_.play(session_.context().tick(), input_);
        session_.tick(input_.take_frame(), flags_.hash);
        if (session_.context().quitting() || session_.context().tick() == last_tick_) loop_.stop();
    }

    const RunFlags& flags_;
    InputScript script_;
    InputCollector input_;
    Session session_;
    std::optional<std::int64_t> last_tick_;
    std::unique_ptr<Platform> platform_;
    SteadyClock steady_clock_;
    ManualClock manual_clock_;
    Loop loop_;
};

} // namespace

void play(const Settings& settings, const std::shared_ptr<Assets>& assets, const MakeGame& make,
          const RunFlags& flags) {
    Player(settings, assets, make, flags).run();
}

} // namespace troupe::detail
