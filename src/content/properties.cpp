#include <troupe/content/properties.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>
#include <map>

namespace troupe {
namespace {

using Kind = Property::Kind;

const Property* find_in(const std::vector<Property>& all, std::string_view name) {
    const auto found = std::ranges::find(all, name, &Property::name);
    return found == all.end() ? nullptr : &*found;
}

const Property* typed(const Property* property, std::initializer_list<Kind> kinds,
                      const char* what) {
    if (property == nullptr || property->kind == Kind::none) return nullptr;
    if (std::ranges::count(kinds, property->kind) > 0) return property;
    throw Error("the property " + quote(property->name) + " is read as " + what +
                ", but has another type in the editor");
}

// Recursion is safe: readers bound how deep groups nest.
void inherit_into(std::vector<Property>& own, const std::vector<Property>& defaults) {
    if (defaults.empty()) return;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < own.size(); ++i) places.emplace(own[i].name, i);
    for (const Property& inherited : defaults) {
        const auto place = places.find(inherited.name);
        if (place == places.end()) {
            own.push_back(inherited);
        } else if (inherited.kind == Kind::group && own[place->second].kind == Kind::group) {
            inherit_into(own[place->second].items, inherited.items);
        }
    }
}

} // namespace

const Property* Property::find(std::string_view member) const { return find_in(items, member); }
const Property* Properties::find(std::string_view name) const { return find_in(all, name); }

bool Properties::flag(std::string_view name, bool otherwise) const {
    const Property* found = typed(find(name), {Kind::flag}, "true or false");
    return found != nullptr ? found->number != 0 : otherwise;
}

double Properties::number(std::string_view name, double otherwise) const {
    const Property* found = typed(find(name), {Kind::number}, "a number");
    return found != nullptr ? found->number : otherwise;
}

std::string Properties::text(std::string_view name, std::string_view otherwise) const {
    const Property* found = find(name);
    const bool is_enum = found != nullptr && found->kind == Kind::number &&
                         (!found->text.empty() || !found->items.empty());
    if (!is_enum) found = typed(found, {Kind::text, Kind::file, Kind::object}, "text");
    return found != nullptr ? found->text : std::string(otherwise);
}

Color Properties::color(std::string_view name, Color otherwise) const {
    const Property* found = typed(find(name), {Kind::color}, "a colour");
    return found != nullptr ? found->color : otherwise;
}

Vec2 Properties::point(std::string_view name, Vec2 otherwise) const {
    const Property* found = typed(find(name), {Kind::point}, "a point");
    return found != nullptr ? found->point : otherwise;
}

void Properties::inherit(const Properties& defaults) { inherit_into(all, defaults.all); }

} // namespace troupe
