#include "bench.hpp"
#include "scenes.hpp"

#include "../examples/horde/horde.hpp"
#include "../examples/platformer/showtime.hpp"

#include "context/driver.hpp"
#include "core/files.hpp"
#include "studio/history.hpp"
#include "studio/workbench.hpp"

#include <algorithm>

namespace troupe::bench {
namespace {

using namespace detail;

double milliseconds(const std::function<void()>& call) { return race({call}, 1)[0].median / 1e6; }

double percentile(std::vector<double> times, double share) {
    std::ranges::sort(times);
    return times[static_cast<std::size_t>(share * static_cast<double>(times.size() - 1))];
}

std::vector<Table::Cell> horde_frames(int enemies, int frames) {
    const Settings settings{.size = horde::screen, .assets = TROUPE_EXAMPLES "/horde/assets"};
    Session session(settings, open_assets(settings), maker_of<ScenesFrom<horde::Siege>>(enemies),
                    1);
    Image frame(settings.size);
    std::vector<double> ticks;
    std::vector<double> whole;
    while (std::ssize(whole) < frames) {
        const double tick = milliseconds([&] { session.tick({}, false); });
        const double draw = milliseconds([&] { session.draw(frame, 0.5); });
        if (detail::ContextDriver::was_stopped(session.context()))
            continue; // a hit-stop would flatter it
        ticks.push_back(tick);
        whole.push_back(tick + draw);
    }
    const auto box2d = box2d_player(walkers(enemies));
    const double peer = race({[&] { box2d->tick(); }}, std::max(frames / 20, 2))[0].median / 1e6;
    return {1.0 * enemies,
            percentile(ticks, 0.5),
            percentile(whole, 0.5),
            percentile(whole, 0.99),
            peer,
            percentile(whole, 0.99) / peer};
}

std::vector<Table::Cell> platformer_rewinds(std::int64_t stride) {
    const Settings settings{.assets = TROUPE_EXAMPLES "/platformer/assets"};
    const std::string file = TROUPE_EXAMPLES "/platformer/playthrough.txt";
    const InputScript script(read_text_file(file), file, settings.controls);
    Timeline timeline(settings, open_assets(settings), maker_of<ScenesFrom<showtime::Title>>(), 0,
                      {});
    InputCollector devices(settings.controls);
    History history(settings.rewind_budget);
    for (history.note(timeline); timeline.now() < script.last_tick(); history.note(timeline)) {
        script.play(timeline.now(), devices);
        timeline.record(devices.take_frame());
        timeline.step();
    }
    Image frame(settings.size);
    std::vector<double> times;
    for (std::int64_t back = 1; back <= 3600; back += stride) {
        times.push_back(milliseconds([&] {
            history.seek(timeline, timeline.end() - back);
            timeline.session().draw(frame, last_slice);
        }));
    }
    return {static_cast<double>(times.size()), percentile(times, 0.5), percentile(times, 1),
            static_cast<double>(history.bytes()) / (1 << 20)};
}

} // namespace

Tables game_benchmarks(const Options& options) {
    Table horde{"Horde: ms for tick plus draw, beside one Box2D step of as many walkers",
                {"enemies", "median tick", "median frame", "99th percentile", "Box2D walkers",
                 "99th / Box2D"}};
    for (const int enemies : options.smoke ? std::vector{200} : std::vector{5000, 20'000})
        horde.rows.push_back(horde_frames(enemies, options.smoke ? 10 : 1800));
    return {horde,
            {"Rewind: ms to reach and draw each tick of the platformer's last minute",
             {"ticks", "median", "worst", "history MB"},
             {platformer_rewinds(options.smoke ? 500 : 1)}}};
}

} // namespace troupe::bench
