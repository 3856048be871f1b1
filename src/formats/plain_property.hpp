#pragma once

#include "formats/document.hpp"

#include <troupe/content/properties.hpp>

namespace troupe::formats {

/// A JSON value with no declared type, as a property of the kind that the value suggests.
// Recursion is safe: a Node bounds the depth.
inline Property plain_property(const Node& value, std::string name = {}) {
    using Kind = Property::Kind;
    Property property{.name = std::move(name)};
    if (value.is_object()) {
        property.kind = Kind::group;
        for (const std::string& key : value.keys()) {
            property.items.push_back(plain_property(value[key], key));
        }
    } else if (value.is_array()) {
        property.kind = Kind::list;
        for (const Node item : value) property.items.push_back(plain_property(item));
    } else if (value.is_text()) {
        property.kind = Kind::text;
        property.text = value.text();
    } else if (value.is_flag()) {
        property.kind = Kind::flag;
        property.number = value.flag(false) ? 1 : 0;
    } else if (value) {
        property.kind = Kind::number;
        property.number = value.any_number();
    }
    return property;
}

} // namespace troupe::formats
