#pragma once

#include "app/runner.hpp"
#include "studio/heap.hpp"

namespace troupe::detail {

/// Snapshots of a run at intervals, from which any tick since the first is reached by playing on.
/// When they outgrow their budget they are thinned, the older the more.
///
/// Taking a snapshot, weighing it and the recording's checksum each get a tick to themselves.
class History final : public RunListener {
public:
    /// Listens to the runner for as long as it lives.
    History(Runner& runner, std::size_t budget);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() override { runner_.remove_listener(*this); }

    /// Goes as near to that tick as it can.
    void seek(std::int64_t tick) const;
    /// The run is hurrying to that tick, so snapshots are only as close as their age will merit.
    void skip_to(std::int64_t tick);
    void clear() { cut(-1); }

    bool empty() const { return snapshots_.empty(); }
    std::int64_t first_tick() const { return snapshots_.front().tick; }
    std::size_t bytes() const;

    void confirmed(const TickResult& result) override;
    void cut(std::int64_t ticks) override;

private:
    struct Snapshot {
        std::int64_t tick = 0;
        std::unique_ptr<Session> session;
        /// By the game's description, and beyond it.
        std::size_t described = 0;
        std::size_t undescribed = 0;

        std::size_t bytes() const { return described + undescribed; }
    };

    bool is_full() const;
    void take_snapshot();
    void weigh_newest();
    Snapshot remove_least_missed();

    Runner& runner_;
    std::size_t budget_;
    std::vector<Snapshot> snapshots_;
    WarmPages pages_; // for the next snapshot, unless it will reuse an old one
    std::int64_t next_due_ = 0;
    std::int64_t skipping_to_ = 0;
    bool is_weighed_ = true;
    bool has_waited_ = false;
    std::size_t heap_ = 0; // in use when all was last accounted for
};

} // namespace troupe::detail
