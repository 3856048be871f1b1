#include "formats/ldtk/fields.hpp"

#include "formats/plain_property.hpp"

namespace troupe::formats::ldtk {
namespace {

using Kind = Property::Kind;

Property single_value(std::string_view type, const Node& value, PointGrid grid) {
    if (!value) return {};
    if (type == "Color") return {.kind = Kind::color, .color = value.color(transparent)};
    if (type == "FilePath") return {.kind = Kind::file, .text = value.text()};
    if (type == "Point") {
        const Vec2 cell{value["cx"].number() + 0.5, value["cy"].number() + 0.5};
        return {.kind = Kind::point, .point = grid.origin + cell * grid.cell};
    }
    if (type == "EntityRef") {
        return {.kind = Kind::object,
                .text = value["entityIid"].text(),
                .items = {plain_property(value["levelIid"], "level"),
                          plain_property(value["worldIid"], "world")}};
    }
    return plain_property(value);
}

} // namespace

Properties read_fields(const Node& owner, PointGrid grid) {
    Properties properties;
    for (const Node field : owner["fieldInstances"]) {
        const std::string_view type = field["__type"].text();
        Property property{.kind = Kind::list};
        if (constexpr std::string_view array = "Array<";
            type.starts_with(array) && type.ends_with('>')) {
            const std::string_view inner =
                type.substr(array.size(), type.size() - array.size() - 1);
            for (const Node item : field["__value"]) {
                property.items.push_back(single_value(inner, item, grid));
            }
        } else {
            property = single_value(type, field["__value"], grid);
        }
        property.name = field["__identifier"].text();
        properties.all.push_back(std::move(property));
    }
    return properties;
}

} // namespace troupe::formats::ldtk
