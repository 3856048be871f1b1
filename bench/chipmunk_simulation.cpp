// One solver pass, no rotation, no friction and no sleeping.
#include "workloads.hpp"

#include <chipmunk/chipmunk.h>

#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace troupe::bench {
namespace {

// Debian's build greets the first space on standard output, where it would spoil the JSON.
cpSpace* new_space() {
    std::fflush(stdout);
    const int kept = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace* space = cpSpaceNew();
    std::fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(kept);
    return space;
}

class Chipmunk final : public Simulation {
public:
    Chipmunk(const Workload& scene, bool spatial_hash)
        : scene_(scene), space_(new_space(), cpSpaceFree) {
        cpSpaceSetIterations(space_.get(), 1);
        cpSpaceSetGravity(space_.get(), {0, scene.kind == Workload::Kind::walkers ? 900.0 : 0});
        if (spatial_hash)
            cpSpaceUseSpatialHash(space_.get(), 32, static_cast<int>(scene.movers.size()) * 4);
        cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(space_.get());
        handler->userData = this;
        handler->beginFunc = [](cpArbiter* arbiter, cpSpace*, void* self) -> cpBool {
            return static_cast<cpBool>(static_cast<Chipmunk*>(self)->begin(arbiter));
        };
        for (const Rect& box : scene.walls) add(box, nullptr);
        for (const Rect& box : scene.targets) add(box, nullptr);
        for (const Workload::Hill& hill : scene.hills) add(hill);
        movers_.reserve(scene.movers.size());
        for (const auto& [at, velocity] : scene.movers) {
            Mover& mover = movers_.emplace_back(Mover{nullptr, velocity});
            mover.body = add({at.x, at.y, scene.size.x, scene.size.y}, &mover);
        }
    }

    void tick() override {
        for (const auto& [body, velocity] : movers_) {
            if (scene_.contacts) cpBodyEachArbiter(body, read_contact, this);
            if (scene_.kind == Workload::Kind::walkers) {
                cpBodySetVelocity(body, {velocity.x, cpBodyGetVelocity(body).y});
            } else if (scene_.kind == Workload::Kind::crowd) {
                cpBodySetVelocity(body, {velocity.x, velocity.y});
            } else if (const cpVect at = cpBodyGetPosition(body);
                       !scene_.area.contains({at.x, at.y})) {
                const Vec2 back = wrapped({at.x, at.y}, scene_.area);
                cpBodySetPosition(body, {back.x, back.y});
            }
        }
        cpSpaceStep(space_.get(), tick_time);
    }

private:
    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;
    struct Mover {
        cpBody* body;
        Vec2 velocity;
    };

    cpBody* add(const Rect& box, Mover* mover) {
        cpBody* body =
            bodies_
                .emplace_back(mover != nullptr ? cpBodyNew(1, HUGE_VAL) : cpBodyNewStatic(),
                              cpBodyFree)
                .get();
        cpBodySetPosition(body, {box.center().x, box.center().y});
        cpBodySetUserData(body, mover);
        cpShape* shape =
            shapes_.emplace_back(cpBoxShapeNew(body, box.width, box.height, 0), cpShapeFree).get();
        if (mover != nullptr) {
            cpBodySetVelocity(body, {mover->velocity.x, mover->velocity.y});
            cpShapeSetSensor(shape, static_cast<cpBool>(scene_.kind == Workload::Kind::bullets));
            if (scene_.kind != Workload::Kind::crowd && !scene_.heed_each_other)
                cpShapeSetFilter(shape, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        }
        cpSpaceAddBody(space_.get(), body);
        cpSpaceAddShape(space_.get(), shape);
        return body;
    }

    void add(const Workload::Hill& hill) {
        std::array<cpVect, 4> corners{};
        std::ranges::transform(hill.outline(), corners.begin(),
                               [](Vec2 corner) { return cpv(corner.x, corner.y); });
        cpShape* shape = cpPolyShapeNew(cpSpaceGetStaticBody(space_.get()), 4, corners.data(),
                                        cpTransformIdentity, 0);
        cpSpaceAddShape(space_.get(), shapes_.emplace_back(shape, cpShapeFree).get());
    }

    static void read_contact(cpBody* body, cpArbiter* arbiter, void* self) {
        const cpVect normal = cpArbiterGetNormal(arbiter);
        if (turn_back(static_cast<Mover*>(cpBodyGetUserData(body))->velocity, {normal.x, normal.y},
                      true))
            ++static_cast<Chipmunk*>(self)->events;
    }

    /// Whether the two are to collide.
    bool begin(cpArbiter* arbiter) {
        if (scene_.kind == Workload::Kind::bullets) {
            ++events;
            return true;
        }
        CP_ARBITER_GET_BODIES(arbiter, a, b);
        if (scene_.heed_each_other && cpBodyGetType(a) == cpBodyGetType(b)) return false;
        if (scene_.contacts) return true;
        const Vec2 normal{cpArbiterGetNormal(arbiter).x, cpArbiterGetNormal(arbiter).y};
        for (const auto& [body, toward] : {std::pair(a, normal), {b, -normal}}) {
            auto* mover = static_cast<Mover*>(cpBodyGetUserData(body));
            if (mover != nullptr &&
                turn_back(mover->velocity, toward, scene_.kind == Workload::Kind::walkers))
                ++events;
        }
        return true;
    }

    const Workload& scene_;
    std::vector<Mover> movers_;
    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;
    Owned<cpSpace> space_; // freed first, while what it points to is still there
};

} // namespace

std::unique_ptr<Simulation> chipmunk_simulation(const Workload& scene, bool spatial_hash) {
    return std::make_unique<Chipmunk>(scene, spatial_hash);
}

} // namespace troupe::bench
