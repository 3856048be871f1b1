#pragma once

#include "formats/tiled/project.hpp"

#include <troupe/content/properties.hpp>

namespace troupe::formats::tiled {

/// Reads the custom properties of one map and of all that it uses. Files are made relative to it.
class PropertyReader {
public:
    PropertyReader(Path map_file, std::shared_ptr<const Project> project)
        : map_file_(std::move(map_file)), project_(std::move(project)) {}

    /// Those that the file stores for anything, in any version's form.
    Properties read(const Node& owner);
    /// The form of JSON before Tiled 1.2: one object of values by name, and one of their types.
    Properties read_named(const Node& values, const Node& types);
    /// Adds what the editor shows but does not store: the members of the owner's class, and those
    /// of each property that is a class.
    void add_defaults(Properties& properties, const std::string& class_name, unsigned uses);

private:
    Property read_entry(const Node& entry);
    Property read_value(const Node& declaration, const Node& value);
    Property read_member(const Project::Class* owner, const std::string& name, const Node& value);
    void fill(std::vector<Property>& own, const std::string& class_name, unsigned uses, int depth);
    void spend(std::int64_t members);

    /// A class's members, and their number with long texts counted as several.
    struct Defaults {
        Properties members;
        std::int64_t weight = 0;
    };

    Path map_file_;
    std::shared_ptr<const Project> project_;
    std::map<const Project::Class*, Defaults> defaults_;
    std::int64_t spent_ = 0;
    std::int64_t spent_on_others_ = 0;
};

/// Of a tile or an object. Tiled 1.9 wrote "class" where all other versions write "type".
inline std::string class_of(const Node& owner) {
    const std::string named = owner["class"].text("");
    return named.empty() ? owner["type"].text("") : named;
}

} // namespace troupe::formats::tiled
