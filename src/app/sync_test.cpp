#include "app/sync_test.hpp"

#include "app/report.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

Session copy_of(const Session& session) {
    if (session.game().can_copy()) return session;
    throw Error("--sync-test needs a game that can be copied, and this one cannot");
}

[[noreturn]] void report_difference(std::int64_t tick, const std::string& what) {
    throw Error(fmt::format("--sync-test: in tick {} the game's {}; look for a static or global "
                            "variable, a pointer into the game, or a clock",
                            tick, what));
}

} // namespace

SyncTest::SyncTest(Runner& runner) : runner_(runner), other_(copy_of(runner.session())) {}

void SyncTest::play() {
    const std::int64_t tick = runner_.now();
    other_ = runner_.session();
    runner_.play();
    const Image first = runner_.session().picture();
    runner_.swap_with(other_);
    runner_.catch_up(tick + 1);
    const Image second = runner_.session().picture();

    name_unseen_types();
    if (const auto difference = other_.difference_from(runner_.session()))
        report_difference(tick, "state differs from itself: " + *difference);
    if (first == second) return;
    const auto at =
        std::ranges::mismatch(first.pixels(), second.pixels()).in1 - first.pixels().begin();
    report_difference(tick, fmt::format("picture, first at the pixel {},{}, differs from itself",
                                        at % first.size().width, at / first.size().width));
}

void SyncTest::name_unseen_types() {
    for (const std::type_info* type : runner_.session().unseen_types()) {
        if (!unseen_.insert(type->name()).second) continue;
        warn(fmt::format("--sync-test cannot see into {}; if it is state, describe it with "
                         "TROUPE_FIELDS",
                         name_of(*type)));
    }
}

} // namespace troupe::detail
