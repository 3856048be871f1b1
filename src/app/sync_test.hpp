#pragma once

#include "app/runner.hpp"

#include <set>

namespace troupe::detail {

/// `--sync-test`: finds state that is outside the game, by playing each tick twice.
class SyncTest {
public:
    /// Refuses a game that cannot be copied.
    explicit SyncTest(Runner& runner);

    /// Plays the next tick, goes back and plays it again. Throws if the state or the picture
    /// differs, and says where.
    void play();

private:
    void name_unseen_types();

    Runner& runner_;
    Session other_; // the state before the tick, and then its first outcome
    std::set<std::string> unseen_;
};

} // namespace troupe::detail
