#include "studio/history.hpp"

#include "studio/heap.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {
namespace {

constexpr int spacing = 15;
constexpr std::size_t most_copies = 512;

std::size_t growth_since(std::size_t heap) { return std::max(heap_in_use(), heap) - heap; }

} // namespace

void History::note(const Timeline& timeline) {
    const std::int64_t now = timeline.now();
    while (!copies_.empty() && copies_.back().tick >= now) drop(copies_.size() - 1);
    if (std::exchange(last_noted_, now) >= now) next_due_ = now; // it has played on from the past
    if (now < next_due_ || budget_ == 0 || !timeline.session().game().can_copy()) return;
    next_due_ = now + spacing;

    // Only the allocator knows the size of a game. A copy also keeps alive what it shared with the
    // game and the game has since replaced, so it is charged with the heap's growth after it too.
    if (!copies_.empty()) {
        const std::size_t growth = growth_since(heap_);
        copies_.back().bytes += growth;
        bytes_ += growth;
    }
    const std::size_t before = heap_in_use();
    copies_.push_back({now, 0, std::make_unique<const Timeline::Moment>(timeline.moment())});
    bytes_ += copies_.back().bytes = growth_since(before);
    if (copies_.back().bytes > budget_) next_due_ += spacing * std::int64_t{40};
    while (bytes_ > budget_ || copies_.size() > most_copies) drop(least_missed(now));
    heap_ = heap_in_use();
}

// The one whose loss leaves the smallest gap for its age. The first goes last but for the newest.
std::size_t History::least_missed(std::int64_t now) const {
    std::size_t best = 0;
    double least = 0;
    for (std::size_t i = 1; i + 1 < copies_.size(); ++i) {
        const double gap = static_cast<double>(copies_[i + 1].tick - copies_[i - 1].tick) /
                           static_cast<double>(now - copies_[i].tick + spacing);
        if (best != 0 && gap >= least) continue;
        best = i;
        least = gap;
    }
    return best;
}

void History::drop(std::size_t index) {
    bytes_ -= copies_[index].bytes;
    copies_.erase(copies_.begin() + static_cast<std::ptrdiff_t>(index));
}

void History::clear() { *this = History(budget_); }

void History::seek(Timeline& timeline, std::int64_t tick) const {
    if (empty()) return;
    tick = std::clamp(tick, first_tick(), timeline.end());
    const Copy& nearest = *std::prev(std::ranges::upper_bound(copies_, tick, {}, &Copy::tick));
    if (timeline.now() > tick || timeline.now() < nearest.tick) timeline.go_back(*nearest.moment);
    while (timeline.now() < tick) timeline.step();
}

} // namespace troupe::detail
