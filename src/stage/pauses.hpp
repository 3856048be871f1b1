#pragma once

#include "stage/record.hpp"

#include <troupe/world/world.hpp>

namespace troupe::detail {

/// Who is left out of the tick under way, so that a copy made during it can let them back in.
class Pauses {
public:
    void pause(BodyId actor, ActorRecord& record) {
        record.set(paused, true);
        paused_.push_back(actor);
    }
    void resume(std::vector<ActorRecord>& records) {
        for (const BodyId actor : paused_) records[actor.slot].set(paused, false);
        paused_.clear();
    }

    /// Unless the game has frozen it itself.
    void freeze(Body body) {
        if (body.is_frozen()) return;
        body.set_frozen(true);
        frozen_.push_back(body.id());
    }
    void thaw(World& world) {
        for (const BodyId id : frozen_) {
            if (const auto body = world.find(id)) body->set_frozen(false);
        }
        frozen_.clear();
    }

private:
    std::vector<BodyId> paused_;
    std::vector<BodyId> frozen_;
};

} // namespace troupe::detail
