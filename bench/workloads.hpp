#pragma once

#include <troupe/world/world.hpp>

#include <array>
#include <memory>

namespace troupe::bench {

/// One scene as plain data, so that every engine gets the same.
struct Workload {
    enum class Kind : std::uint8_t { walkers, crowd, bullets };
    struct Mover {
        Vec2 at;
        Vec2 velocity;
    };

    /// A mound one cell high, with a slope at each end of its box.
    struct Hill {
        Rect box;
        double run = 16; // of each slope

        /// Its slopes go on into the floor, so that a peer's boxes do not trip on their tips.
        std::array<Vec2, 4> outline() const {
            return {{{box.x - run / 2, box.bottom() + box.height / 2},
                     {box.x + run, box.y},
                     {box.right() - run, box.y},
                     {box.right() + run / 2, box.bottom() + box.height / 2}}};
        }
    };

    Kind kind;
    Vec2 size; // of a mover
    Rect area{};
    /// In random order, so that neighbours in space are not neighbours in memory.
    std::vector<Mover> movers{};
    /// Floors and walls, merged into as few boxes as they make.
    std::vector<Rect> walls{};
    std::vector<Rect> targets{};
    std::vector<Hill> hills{};
    /// Walkers are told of the walkers that they pass, as they are by default.
    bool heed_each_other = false;
    /// Walkers read all their contacts in each tick, and steer by them.
    bool contacts = false;
};

inline constexpr double tick_time = 1.0 / 60;

Workload walkers(int count);
Workload walkers_on_slopes(int count);
Workload heeding_walkers(int count);
Workload walkers_with_contacts(int count);
/// Slopes, heeding and contacts at once.
Workload walkers_with_everything(int count);
Workload crowd(int count);
Workload bullets(int count);

/// Where a bullet that has left the area comes back in.
inline Vec2 wrapped(Vec2 at, const Rect& area) {
    const auto wrap = [](double v, double size) {
        return v < 0 ? v + size : v >= size ? v - size : v;
    };
    return {wrap(at.x, area.width), wrap(at.y, area.height)};
}

/// An engine playing a scene.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Steers each mover, steps, and reads what each has met.
    virtual void tick() = 0;

    /// Turns, or hits.
    std::int64_t events = 0;
    /// The size of the list by which it steers, which is the game's memory and not the engine's.
    std::size_t list_bytes = 0;
};

/// Makes the scene's walls and hills the cells of a world.
void build_walls(const Workload& scene, World& world);

/// The walkers of a scene, in a world that may be changed before the first tick.
class Walkers final : public Simulation {
public:
    explicit Walkers(const Workload& scene);
    void tick() override;

    World world;

private:
    struct Walker {
        BodyId id;
        double speed = 0;
    };
    std::vector<Walker> walkers_;
    bool contacts_;
};

std::unique_ptr<Simulation> troupe_simulation(const Workload& scene);
std::unique_ptr<Simulation> box2d_simulation(const Workload& scene);
std::unique_ptr<Simulation> chipmunk_simulation(const Workload& scene, bool spatial_hash);

/// The velocity after meeting something that lies that way. A walker turns only at a wall.
inline bool turn_back(Vec2& velocity, Vec2 toward, bool only_x) {
    const bool sideways = toward.x * toward.x > (only_x ? 0.9 : toward.y * toward.y);
    if (!sideways && only_x) return false;
    double& part = sideways ? velocity.x : velocity.y;
    if (part * (sideways ? toward.x : toward.y) <= 0) return false;
    part = -part;
    return true;
}

} // namespace troupe::bench
