#include "formats/tiled/properties.hpp"

#include "formats/limits.hpp"
#include "formats/plain_property.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

// Recursion here is safe: a Node bounds the depth of what is stored, and `fill` that of classes.
namespace troupe::formats::tiled {
namespace {

using Kind = Property::Kind;

std::string file_from_map(const Node& value, const Path& map_file) {
    if (value.text("").empty() || value.text().find("://") != std::string::npos)
        return value.text("");
    const Path folder = map_file.parent_path().lexically_normal();
    return value.file_named().lexically_proximate(folder).generic_string();
}

bool is_blank(const Node& value) { return !value || (value.is_text() && value.text().empty()); }

Property simple_value(const std::string& type, const Node& value, const Path& map_file) {
    const bool blank = is_blank(value);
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
    // Nothing has a type before Tiled 0.16.
    return value ? plain_property(value) : Property{.kind = Kind::text};
}

// An enum is saved as its name or its place, or as several names with commas or several bits.
void name_enum_value(Property& property, const Project::Enum& type) {
    const bool numbered = property.kind == Kind::number;
    const double number = property.number;
    if (!type.flags) {
        if (numbered && number >= 0 && number < static_cast<double>(type.values.size()))
            property.text = type.values[static_cast<std::size_t>(number)];
        return;
    }
    const std::string names = "," + property.text + ",";
    const auto bits = static_cast<std::int64_t>(std::clamp(number, -1e18, 1e18));
    for (std::size_t i = 0; i < std::min<std::size_t>(type.values.size(), 32); ++i) {
        const std::string& name = type.values[i];
        const bool set =
            numbered ? (bits >> i & 1) != 0 : names.find("," + name + ",") != std::string::npos;
        property.items.push_back({.name = name, .kind = Kind::flag, .number = set ? 1.0 : 0});
        if (numbered && set) property.text += (property.text.empty() ? "" : ",") + name;
    }
}

std::int64_t weight_of(const std::vector<Property>& all) {
    std::int64_t weight = 0;
    for (const Property& each : all)
        weight += 1 + (std::ssize(each.name) + std::ssize(each.text)) / 128 + weight_of(each.items);
    return weight;
}

} // namespace

Property PropertyReader::read_value(const Node& declaration, const Node& value) {
    const std::string type = declaration["type"].text("");
    // A map and a project spell it differently.
    const std::string custom =
        declaration["propertytype"].or_else(declaration["propertyType"]).text("");
    if (type == "list") {
        Property list{.kind = Kind::list};
        for (std::size_t i = 0; !is_blank(value) && i < value.size(); ++i)
            list.items.push_back(read_entry(value[i]));
        return list;
    }
    if (type == "class") {
        Property group{.kind = Kind::group, .text = custom};
        if (!value) group.items = read(declaration).all; // as XML has them
        const Project::Class* known = project_->find_class(custom, for_property);
        for (const std::string& name :
             value.is_object() ? value.keys() : std::vector<std::string>())
            group.items.push_back(read_member(known, name, value[name]));
        return group;
    }
    Property property = simple_value(type, value, map_file_);
    if (const Project::Enum* known = custom.empty() ? nullptr : project_->find_enum(custom)) {
        name_enum_value(property, *known);
        spend(weight_of(property.items) + std::ssize(property.text) / 128);
    }
    return property;
}

// JSON leaves the types of a class's members to the project. A value that was saved before its
// member's type was changed stays as it was saved.
Property PropertyReader::read_member(const Project::Class* owner, const std::string& name,
                                     const Node& value) {
    if (owner == nullptr || !owner->members.contains(name)) return plain_property(value, name);
    const Node& member = owner->members.at(name);
    if (!value || (member["type"].text("") == "class") != value.is_object())
        return plain_property(value, name);
    try {
        Property property = read_value(member, value);
        property.name = name;
        return property;
    } catch (const Error&) {
        if (value.is_object() || value.is_array() || spent_ > max_map_members) throw;
        return plain_property(value, name);
    }
}

Property PropertyReader::read_entry(const Node& entry) {
    Property property = read_value(entry, entry["value"]);
    property.name = entry["name"].text("");
    return property;
}

Properties PropertyReader::read_named(const Node& values, const Node& types) {
    Properties properties;
    for (const std::string& name : values.keys()) {
        properties.all.push_back(simple_value(types[name].text(""), values[name], map_file_));
        properties.all.back().name = name;
    }
    return properties;
}

Properties PropertyReader::read(const Node& owner) {
    const Node list = owner["properties"];
    if (list.is_object()) return read_named(list, owner["propertytypes"]);
    Properties properties;
    for (const Node entry : list) properties.all.push_back(read_entry(entry));
    return properties;
}

void PropertyReader::spend(std::int64_t members) {
    spent_ += members;
    if (spent_ <= max_map_members) return;
    throw Error(fmt::format("{}: the project's types give it more than the limit of {} properties",
                            one_line(map_file_.generic_string()), max_map_members));
}

void PropertyReader::fill(std::vector<Property>& own, const std::string& class_name, unsigned uses,
                          int depth) {
    const Project::Class* type = project_->find_class(class_name, uses);
    if (type != nullptr && !type->members.empty()) {
        if (!defaults_.contains(type)) {
            Properties members;
            for (const auto& member : type->members)
                members.all.push_back(read_entry(member.second));
            const std::int64_t weight = weight_of(members.all);
            defaults_[type] = {std::move(members), weight};
        }
        const Defaults& defaults = defaults_[type];
        spend(defaults.weight);
        if (depth > max_class_depth || spent_ - spent_on_others_ > max_class_members) {
            type->members.begin()->second.fail(fmt::format(
                "the class {} holds itself, or passes the limit of {} classes deep or {} members",
                quote(class_name), max_class_depth, max_class_members));
        }
        Properties merged{std::move(own)};
        merged.inherit(defaults.members);
        own = std::move(merged.all);
    }
    for (Property& each : own) {
        if (each.kind == Kind::group || each.kind == Kind::list)
            fill(each.items, each.text, for_property, depth + 1);
    }
}

void PropertyReader::add_defaults(Properties& properties, const std::string& class_name,
                                  unsigned uses) {
    spent_on_others_ = spent_;
    fill(properties.all, class_name, uses, 0);
}

} // namespace troupe::formats::tiled
