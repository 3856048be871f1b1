#pragma once

#include <troupe/world/world.hpp>

namespace troupe::detail {

/// Speed that a body has for one step only. Its thrust carries it.
class Nudges {
public:
    /// In px/s.
    void add(Body body, Vec2 speed) {
        const Vec2 before = body.thrust();
        body.set_thrust(before + speed);
        added_.push_back({body.id(), before, body.thrust()});
    }

    void remove_all(World& world) {
        // A wall has taken all of the thrust or none, and takes nothing that points away from it.
        const auto restored = [](double now, double before, double after) {
            return now == after || before * after < 0 ? before : now;
        };
        for (; !added_.empty(); added_.pop_back()) {
            const auto& [id, before, after] = added_.back();
            const auto body = world.find(id);
            if (!body) continue;
            const Vec2 now = body->thrust();
            body->set_thrust(
                {restored(now.x, before.x, after.x), restored(now.y, before.y, after.y)});
        }
    }

private:
    struct Added {
        BodyId body;
        Vec2 before;
        Vec2 after;
    };

    std::vector<Added> added_;
};

} // namespace troupe::detail
