#include "content/settings.hpp"

#include <troupe/core/names.hpp>

namespace troupe::detail {

const Property* find_setting(std::span<const Property> all, std::string_view name,
                             std::string_view prefix) {
    for (const Property& each : all) {
        const std::string_view own = each.name;
        if (each.kind != Property::Kind::none &&
            is_same_name(own.substr(0, prefix.size()), prefix) &&
            is_same_name(own.substr(prefix.size()), name))
            return &each;
    }
    return nullptr;
}

double number_setting(const Properties& properties, std::string_view name, double otherwise) {
    const Property* found = find_setting(properties.all, name);
    return found != nullptr ? properties.number(found->name) : otherwise;
}

} // namespace troupe::detail
