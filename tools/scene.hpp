#pragma once

#include "formats/document.hpp"

#include <troupe/world/world.hpp>

#include <map>

namespace troupe::tool {

/// A physics scene, as docs/physics.md describes the file.
class Scenario {
public:
    struct Member {
        std::string name;
        BodyId id;
        Vec2 thrust; // written again before every tick
    };

    explicit Scenario(const std::string& file);

    int ticks() const { return ticks_; }
    /// Applies the next tick's events, and steps.
    void tick();
    const World& world() const { return world_; }
    /// Removed ones too.
    const std::vector<Member>& members() const { return members_; }

private:
    Tags read_tags(const formats::Node& names);
    void read_map(const formats::Node& root);
    void read_force(const formats::Node& source);
    void read_body(const formats::Node& source);
    void read_event(const formats::Node& source);
    void apply(const formats::Node& event);

    World world_;
    double dt_ = 0;
    int ticks_ = 0;
    int done_ = 0;
    std::vector<Member> members_;
    std::map<std::string, std::size_t> by_name_;
    std::multimap<int, formats::Node> events_;
};

} // namespace troupe::tool
