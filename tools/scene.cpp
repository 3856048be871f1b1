#include "scene.hpp"

#include "formats/reading.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>

namespace troupe::tool {
namespace {

using formats::Node;

void allow_keys(const Node& source, const std::vector<std::string>& keys) {
    formats::Findings throw_first;
    source.allow_keys(keys, throw_first);
}

Rect rect_of(const Node& source) {
    const std::vector<double> all = source.numbers(4, 4);
    return {all[0], all[1], all[2], all[3]};
}

} // namespace

Scenario::Scenario(const std::string& file) {
    const Node root = formats::read_typed_json(file);
    allow_keys(root, {"rate", "ticks", "tile", "origin", "map", "legend", "solid", "forces",
                      "bodies", "events", "about", "expect"});
    const double rate = root["rate"].number(60);
    if (rate < 1e-3) root["rate"].fail("must be at least 0.001");
    dt_ = 1 / rate;
    ticks_ = root["ticks"].at_least(0);
    read_map(root);
    world_.set_solid(read_tags(root["solid"]));
    for (const Node force : root["forces"]) read_force(force);
    if (!root["bodies"]) root.fail("a scene needs \"bodies\"");
    for (const Node body : root["bodies"]) read_body(body);
    for (const Node event : root["events"]) read_event(event);
}

Tags Scenario::read_tags(const Node& names) {
    Tags all;
    for (const std::string& name : names.texts())
        all |= at_place(names.place(), [&] { return world_.tag(name); });
    return all;
}

void Scenario::read_map(const Node& root) {
    std::vector<std::u32string> rows;
    GridDef grid{.origin = root["origin"].pair({})};
    grid.tile.width = grid.tile.height = root["tile"].whole(8);
    for (const Node row : root["map"]) {
        rows.push_back(to_utf32(row.text()));
        grid.cells.width = std::max(grid.cells.width, static_cast<int>(rows.back().size()));
        ++grid.cells.height;
    }
    at_place(root["map"].place(), [&] { world_.set_grid(grid); });

    std::map<char32_t, CellKind> kinds;
    for (const std::string& key : root["legend"].keys()) {
        const Node entry = root["legend"][key];
        if (to_utf32(key).size() != 1) entry.fail("a key of the legend is one character");
        allow_keys(entry, {"tags", "one_way", "slope", "boxes", "about"});
        CellPart part{.tags = read_tags(entry["tags"]), .one_way = entry["one_way"].flag(false)};
        if (entry["slope"]) part.slope = {entry["slope"].pair().x, entry["slope"].pair().y};
        std::vector<CellPart> parts(entry["boxes"] ? entry["boxes"].size() : 1, part);
        for (std::size_t i = 0; i < entry["boxes"].size(); ++i)
            parts[i].box = rect_of(entry["boxes"][i]);
        kinds[to_utf32(key)[0]] = at_place(entry.place(), [&] { return world_.cell_kind(parts); });
    }
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (std::size_t x = 0; x < rows[y].size(); ++x) {
            world_.set_cell({static_cast<int>(x), static_cast<int>(y)}, kinds[rows[y][x]]);
        }
    }
}

void Scenario::read_force(const Node& source) {
    const auto add = [&](auto force) {
        at_place(source.place(), [&] { world_.add_force(force); });
    };
    if (source["gravity"]) {
        allow_keys(source, {"gravity", "terminal", "about"});
        add(Gravity{source["gravity"].pair(),
                    source["terminal"] ? source["terminal"].any_number() : Gravity{}.terminal});
    } else if (source["wind"]) {
        allow_keys(source, {"wind", "exposure", "gust", "about"});
        add(Wind{source["wind"].pair(), source["exposure"].number(Wind{}.exposure),
                 source["gust"].number(0)});
    } else {
        allow_keys(source, {"gravity", "drag", "wind", "about"});
        add(Drag{source["drag"].number()});
    }
}

void Scenario::read_body(const Node& source) {
    allow_keys(source, {"name", "at", "size", "offset", "velocity", "thrust", "mass",
                        "gravity_scale", "tags", "solid", "heeds", "confines", "prop", "one_way",
                        "carries", "pushable", "frozen", "about"});
    BodyDef def{.at = source["at"].pair(),
                .size = source["size"].pair(),
                .offset = source["offset"].pair({}),
                .velocity = source["velocity"].pair({}),
                .thrust = source["thrust"].pair({}),
                .mass = source["mass"].number(1),
                .gravity_scale = source["gravity_scale"].number(1),
                .tags = read_tags(source["tags"]),
                .prop = source["prop"].flag(false),
                .one_way = source["one_way"].flag(false),
                .carries = source["carries"].flag(false),
                .pushable = source["pushable"].flag(false),
                .frozen = source["frozen"].flag(false)};
    if (source["solid"]) def.solid = read_tags(source["solid"]);
    if (source["heeds"]) def.heeds = read_tags(source["heeds"]);
    if (source["confines"]) def.confines = rect_of(source["confines"]);
    const std::string name = source["name"].text();
    if (!by_name_.emplace(name, members_.size()).second)
        source["name"].fail("another body is named " + quote(name));
    members_.push_back(
        {name, at_place(source.place(), [&] { return world_.spawn(def); }), def.thrust});
}

void Scenario::read_event(const Node& source) {
    allow_keys(source, {"tick", "body", "velocity", "thrust", "move_to", "teleport", "drop",
                        "remove", "about"});
    if (const std::string name = source["body"].text(); !by_name_.contains(name)) {
        std::vector<std::string> names;
        names.reserve(members_.size());
        for (const Member& member : members_) names.push_back(member.name);
        source["body"].fail("no body is named " + quote(name) + suggest(name, names));
    }
    events_.emplace(source["tick"].at_least(1), source);
}

void Scenario::apply(const Node& event) {
    Member& member = members_[by_name_.at(event["body"].text())];
    if (!world_.contains(member.id))
        event.fail("the body " + quote(member.name) + " has been removed by then");
    const Body body = world_[member.id];
    const auto set = [&](const char* key, void (Body::*setter)(Vec2) const) {
        if (!event[key]) return;
        const Vec2 value = event[key].pair();
        at_place(event.place(), [&] { (body.*setter)(value); });
    };
    set("velocity", &Body::set_velocity);
    set("teleport", &Body::teleport);
    set("move_to", &Body::move_to);
    member.thrust = event["thrust"].pair(member.thrust);
    if (event["drop"].flag(false)) body.drop();
    if (event["remove"].flag(false)) world_.remove(member.id);
}

void Scenario::tick() {
    for (auto [event, end] = events_.equal_range(++done_); event != end; ++event)
        apply(event->second);
    for (const Member& member : members_) {
        if (const auto body = world_.find(member.id)) body->set_thrust(member.thrust);
    }
    world_.step(dt_);
}

} // namespace troupe::tool
