#pragma once

#include "formats/document.hpp"
#include "formats/reading.hpp"

namespace troupe::formats::tiled {

/// What a class can be given to, as bits.
enum Use : std::uint8_t {
    for_property = 1 << 0,
    for_map = 1 << 1,
    for_layer = 1 << 2,
    for_object = 1 << 3,
    for_tile = 1 << 4,
    for_tileset = 1 << 5,
};

/// The classes and enums of a .tiled-project.
class Project {
public:
    struct Class {
        unsigned uses = 0;
        /// Each has a type and a default value.
        std::map<std::string, Node> members{};
    };
    struct Enum {
        std::vector<std::string> values{};
        /// It allows several values at once, each a bit.
        bool flags = false;
    };

    /// With no types.
    Project() = default;
    explicit Project(const Node& root);

    /// Null unless there is one of that name for any of those uses.
    const Class* find_class(const std::string& name, unsigned uses) const;
    const Enum* find_enum(const std::string& name) const;

private:
    std::multimap<std::string, Class> classes_; // two can share a name if they share no use
    std::map<std::string, Enum> enums_;
};

/// The project that a map, tileset or template belongs to, or one with no types.
std::shared_ptr<const Project> project_of(const Path& file, Reading& reading);

} // namespace troupe::formats::tiled
