#pragma once

#include <troupe/core/geometry.hpp>
#include <troupe/gfx/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A custom property of Tiled, a field of LDtk, or an entry in a character's "properties".
struct Property {
    enum class Kind : std::uint8_t {
        none,
        flag,   // `number` is 0 or 1
        number, // whole or not; also an enum that is saved as a number, whose name is in `text`
        text,   // also an enum's value
        color,  // `color`
        file,   // `text`, relative to the map
        object, // `text` is an object's `id`; `items` may name its "level" and "world"
        point,  // `point`, in the map's pixels
        group,  // `items`, each with a name; `text` is the class
        list,   // `items`
    };

    std::string name{};
    Kind kind = Kind::none;
    double number = 0;
    std::string text{};
    Color color = transparent;
    Vec2 point{};
    std::vector<Property> items{};

    /// The member of a group with that name, or null. An enum that allows several values has a
    /// flag for each.
    const Property* find(std::string_view member) const;

    TROUPE_FIELDS(name, kind, number, text, color, point, items)
};

/// The typed getters give `otherwise` for a property that is absent or has no value, and refuse
/// one of another kind.
struct Properties {
    std::vector<Property> all{};

    const Property* find(std::string_view name) const;
    bool flag(std::string_view name, bool otherwise = false) const;
    double number(std::string_view name, double otherwise = 0) const;
    /// Also of an enum, a file, and a reference to an object.
    std::string text(std::string_view name, std::string_view otherwise = {}) const;
    Color color(std::string_view name, Color otherwise = transparent) const;
    Vec2 point(std::string_view name, Vec2 otherwise = {}) const;

    /// Takes those of `defaults` that it does not have itself, members of groups included.
    void inherit(const Properties& defaults);

    TROUPE_FIELDS(all)
};

} // namespace troupe
