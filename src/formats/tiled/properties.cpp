#include "formats/tiled/properties.hpp"

#include "formats/plain_property.hpp"

namespace troupe::formats::tiled {
namespace {

using Kind = Property::Kind;
using Path = std::filesystem::path;

std::string file_from_map(const Node& value, const Path& map_file) {
    if (value.text("").empty() || value.text().find("://") != std::string::npos)
        return value.text("");
    const Path folder = map_file.parent_path().lexically_normal();
    return value.file_named().lexically_proximate(folder).generic_string();
}

// Recursion is safe: a Node bounds the depth.
Property typed_property(const Node& entry, const Path& map_file);

Property typed_value(const std::string& type, const Node& value, const Path& map_file) {
    const bool blank = !value || (value.is_text() && value.text().empty());
    if (type == "bool")
        return {.kind = Kind::flag, .number = !blank && value.flag(false) ? 1.0 : 0};
    if (type == "int" || type == "float") {
        return {.kind = Kind::number, .number = blank ? 0 : value.any_number()};
    }
    if (type == "color")
        return {.kind = blank ? Kind::none : Kind::color, .color = value.color(transparent)};
    if (type == "file") return {.kind = Kind::file, .text = file_from_map(value, map_file)};
    if (type == "object") {
        if (blank || value.label() == "0") return {};
        return {.kind = Kind::object, .text = value.label()};
    }
    if (type == "list") {
        Property list{.kind = Kind::list};
        for (std::size_t i = 0; !blank && i < value.size(); ++i) {
            list.items.push_back(typed_property(value[i], map_file));
        }
        return list;
    }
    // A class's members have no types in JSON, and nor has anything before Tiled 0.16.
    return value ? plain_property(value) : Property{.kind = Kind::text};
}

Property typed_property(const Node& entry, const Path& map_file) {
    const std::string type = entry["type"].text("");
    Property property = typed_value(type, entry["value"], map_file);
    property.name = entry["name"].text("");
    if (type == "class") {
        property.kind = Kind::group;
        property.text = entry["propertytype"].text("");
        if (entry["properties"]) property.items = read_properties(entry, map_file).all;
    }
    return property;
}

} // namespace

Properties read_named_properties(const Node& values, const Node& types, const Path& map_file) {
    Properties properties;
    for (const std::string& name : values.keys()) {
        properties.all.push_back(typed_value(types[name].text(""), values[name], map_file));
        properties.all.back().name = name;
    }
    return properties;
}

Properties read_properties(const Node& owner, const Path& map_file) {
    const Node list = owner["properties"];
    if (list.is_object()) return read_named_properties(list, owner["propertytypes"], map_file);
    Properties properties;
    for (const Node entry : list) properties.all.push_back(typed_property(entry, map_file));
    return properties;
}

} // namespace troupe::formats::tiled
