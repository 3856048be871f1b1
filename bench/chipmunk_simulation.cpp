// One solver pass, no rotation, no friction and no sleeping.
#include "workloads.hpp"

#include <chipmunk/chipmunk.h>

#include <unistd.h>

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
            static_cast<Chipmunk*>(self)->begin(arbiter);
            return cpTrue;
        };
        for (const Rect& box : scene.walls) add(box, nullptr);
        for (const Rect& box : scene.targets) add(box, nullptr);
        movers_.reserve(scene.movers.size());
        for (const auto& [at, velocity] : scene.movers) {
            Mover& mover = movers_.emplace_back(Mover{nullptr, velocity});
            mover.body = add({at.x, at.y, scene.size.x, scene.size.y}, &mover);
        }
    }

    void tick() override {
        for (const auto& [body, velocity] : movers_) {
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
            if (scene_.kind != Workload::Kind::crowd)
                cpShapeSetFilter(shape, cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        }
        cpSpaceAddBody(space_.get(), body);
        cpSpaceAddShape(space_.get(), shape);
        return body;
    }

    void begin(cpArbiter* arbiter) {
        if (scene_.kind == Workload::Kind::bullets) {
            ++events;
            return;
        }
        CP_ARBITER_GET_BODIES(arbiter, a, b);
        const Vec2 normal{cpArbiterGetNormal(arbiter).x, cpArbiterGetNormal(arbiter).y};
        for (const auto& [body, toward] : {std::pair(a, normal), {b, -normal}}) {
            auto* mover = static_cast<Mover*>(cpBodyGetUserData(body));
            if (mover != nullptr &&
                turn_back(mover->velocity, toward, scene_.kind == Workload::Kind::walkers))
                ++events;
        }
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
