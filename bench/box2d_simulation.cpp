// One solver pass of each kind, no continuous collision, no rotation, no friction and no sleeping.
#include "workloads.hpp"

#include <box2d/box2d.h>

#include <algorithm>

namespace troupe::bench {
namespace {

class Box2d final : public Simulation, b2ContactListener {
public:
    explicit Box2d(const Workload& scene)
        : scene_(scene), metre_(scene.kind == Workload::Kind::bullets ? 128 : 32),
          world_(to_metres({0, scene.kind == Workload::Kind::walkers ? 900.0 : 0})) {
        world_.SetContinuousPhysics(false);
        world_.SetAllowSleeping(false);
        world_.SetContactListener(this);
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
        for (auto& [body, velocity] : movers_) {
            if (scene_.contacts) read_contacts(*body, velocity);
            if (scene_.kind == Workload::Kind::walkers) {
                body->SetLinearVelocity({to_metres(velocity).x, body->GetLinearVelocity().y});
            } else if (scene_.kind == Workload::Kind::crowd) {
                body->SetLinearVelocity(to_metres(velocity));
            } else if (const Vec2 at = Vec2{body->GetPosition().x, body->GetPosition().y} * metre_;
                       !scene_.area.contains(at)) {
                body->SetTransform(to_metres(wrapped(at, scene_.area)), 0);
            }
        }
        world_.Step(static_cast<float>(tick_time), 1, 1);
    }

private:
    struct Mover {
        b2Body* body;
        Vec2 velocity;
    };

    b2Vec2 to_metres(Vec2 v) const {
        return {static_cast<float>(v.x / metre_), static_cast<float>(v.y / metre_)};
    }

    b2Body* add(const Rect& box, Mover* mover) {
        b2BodyDef def;
        def.type = mover != nullptr ? b2_dynamicBody : b2_staticBody;
        def.position = to_metres(box.center());
        def.linearVelocity = to_metres(mover != nullptr ? mover->velocity : Vec2{});
        def.fixedRotation = true;
        def.userData.pointer = reinterpret_cast<std::uintptr_t>(mover);
        b2PolygonShape shape;
        // Less the skin that Box2D puts around a polygon.
        shape.SetAsBox(to_metres(box.size()).x / 2 - b2_polygonRadius,
                       to_metres(box.size()).y / 2 - b2_polygonRadius);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.isSensor = mover != nullptr && scene_.kind == Workload::Kind::bullets;
        const bool mingles = scene_.kind == Workload::Kind::crowd || scene_.heed_each_other;
        fixture.filter.groupIndex = mover != nullptr && !mingles ? -1 : 0;
        b2Body* body = world_.CreateBody(&def);
        body->CreateFixture(&fixture);
        return body;
    }

    void add(const Workload::Hill& hill) {
        std::array<b2Vec2, 4> corners{};
        std::ranges::transform(hill.outline(), corners.begin(),
                               [&](Vec2 corner) { return to_metres(corner); });
        b2PolygonShape shape;
        shape.Set(corners.data(), 4);
        const b2BodyDef def;
        world_.CreateBody(&def)->CreateFixture(&shape, 0)->SetFriction(0);
    }

    // Nothing turns, so a manifold's own normal is the world's, and need not be worked out.
    void read_contacts(b2Body& body, Vec2& velocity) {
        for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr;
             edge = edge->next) {
            b2Contact& contact = *edge->contact;
            if (!contact.IsTouching() || !contact.IsEnabled()) continue;
            const b2Manifold& manifold = *contact.GetManifold();
            const bool own_face = (contact.GetFixtureA()->GetBody() == &body) ==
                                  (manifold.type == b2Manifold::e_faceA);
            const Vec2 normal{manifold.localNormal.x, manifold.localNormal.y};
            if (turn_back(velocity, own_face ? normal : -normal, true)) ++events;
        }
    }

    // Walkers that heed each other still pass through each other. This spares each a second
    // fixture.
    void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
        if (scene_.heed_each_other && contact->GetFixtureA()->GetBody()->GetType() ==
                                          contact->GetFixtureB()->GetBody()->GetType())
            contact->SetEnabled(false);
    }

    void BeginContact(b2Contact* contact) override {
        if (scene_.contacts) return;
        if (scene_.kind == Workload::Kind::bullets) {
            ++events;
            return;
        }
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        const Vec2 normal{manifold.normal.x, manifold.normal.y};
        for (const auto& [fixture, toward] :
             {std::pair(contact->GetFixtureA(), normal), {contact->GetFixtureB(), -normal}}) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): how Box2D keeps user data
            auto* mover = reinterpret_cast<Mover*>(fixture->GetBody()->GetUserData().pointer);
            if (mover != nullptr &&
                turn_back(mover->velocity, toward, scene_.kind == Workload::Kind::walkers))
                ++events;
        }
    }

    const Workload& scene_;
    double metre_; // in pixels; it sets how far a body goes before the broad phase must move it
    b2World world_;
    std::vector<Mover> movers_;
};

} // namespace

std::unique_ptr<Simulation> box2d_simulation(const Workload& scene) {
    return std::make_unique<Box2d>(scene);
}

} // namespace troupe::bench
