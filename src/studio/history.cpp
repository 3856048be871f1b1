#include "studio/history.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {
namespace {

constexpr int spacing = 15;
constexpr std::size_t most_snapshots = 512;

} // namespace

History::History(Runner& runner, std::size_t budget) : runner_(runner), budget_(budget) {
    runner_.add_listener(*this);
    if (budget_ == 0) return;
    heap_ = heap_in_use();
    take_snapshot();
}

std::size_t History::bytes() const {
    std::size_t total = 0;
    for (const Snapshot& snapshot : snapshots_) total += snapshot.bytes();
    return total;
}

void History::confirmed(const TickResult& result) {
    if (budget_ == 0 || result.ticks != runner_.now()) return;
    has_waited_ = result.checksum && !has_waited_;
    if (has_waited_) return;
    if (!is_weighed_) {
        weigh_newest();
    } else if (result.ticks >= next_due_) {
        take_snapshot();
    } else if (!empty() && !is_full()) {
        pages_.grow_towards(snapshots_.back().described,
                            static_cast<std::size_t>(next_due_ - result.ticks));
    }
}

void History::cut(std::int64_t ticks) {
    if (budget_ == 0) return;
    std::erase_if(snapshots_, [&](const Snapshot& snapshot) { return snapshot.tick > ticks; });
    is_weighed_ = is_weighed_ || empty();
    next_due_ = 0;
    pages_.clear();
    heap_ = heap_in_use();
}

void History::skip_to(std::int64_t tick) {
    skipping_to_ = tick;
    next_due_ = std::min(next_due_, runner_.now() + spacing);
}

bool History::is_full() const {
    return snapshots_.size() > 2 &&
           (snapshots_.size() >= most_snapshots || bytes() + snapshots_.back().bytes() > budget_);
}

void History::take_snapshot() {
    const Session& session = runner_.session();
    if (!session.game().can_copy()) return;
    Snapshot snapshot = is_full() ? remove_least_missed() : Snapshot();
    // Buffers are worth reusing, but only freeing a snapshot settles what it did not describe.
    if (snapshot.undescribed > snapshot.described) {
        const std::size_t before = heap_in_use();
        snapshot = {};
        heap_ -= std::min(heap_, before - std::min(before, heap_in_use()));
    }
    pages_.hand_over();
    if (snapshot.session) {
        *snapshot.session = session;
    } else {
        snapshot.session = std::make_unique<Session>(session);
    }
    pages_.clear();
    snapshot.tick = runner_.now();
    next_due_ =
        snapshot.tick + std::max<std::int64_t>(spacing, (skipping_to_ - snapshot.tick) / 16);
    snapshots_.push_back(std::move(snapshot));
    is_weighed_ = false;
}

// A description can miss much: a field that is not listed, or what a snapshot shared with the game
// and now keeps alive alone. So whatever else the heap has grown by is charged too.
void History::weigh_newest() {
    Snapshot& newest = snapshots_.back();
    const std::size_t before = std::exchange(newest.described, newest.session->bytes());
    const std::size_t expected = heap_ + newest.described;
    heap_ = heap_in_use();
    newest.undescribed += std::max(heap_ + before, expected) - expected;
    is_weighed_ = true;

    if (newest.bytes() > budget_) next_due_ += spacing * std::int64_t{40};
    if (bytes() <= budget_) return;
    while (bytes() > budget_) remove_least_missed();
    heap_ = heap_in_use();
}

// The one whose loss leaves the smallest gap for its age. The first goes last but for the newest.
History::Snapshot History::remove_least_missed() {
    std::size_t best = 0;
    double least = 0;
    for (std::size_t i = 1; i + 1 < snapshots_.size(); ++i) {
        const double gap = static_cast<double>(snapshots_[i + 1].tick - snapshots_[i - 1].tick) /
                           static_cast<double>(runner_.now() - snapshots_[i].tick + spacing);
        if (best != 0 && gap >= least) continue;
        best = i;
        least = gap;
    }
    Snapshot removed = std::move(snapshots_[best]);
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(best));
    return removed;
}

void History::seek(std::int64_t tick) const {
    if (empty()) return;
    tick = std::clamp(tick, first_tick(), runner_.end());
    const Snapshot& nearest =
        *std::prev(std::ranges::upper_bound(snapshots_, tick, {}, &Snapshot::tick));
    if (runner_.now() > tick || runner_.now() < nearest.tick) runner_.go_back(*nearest.session);
    runner_.catch_up(tick);
}

} // namespace troupe::detail
