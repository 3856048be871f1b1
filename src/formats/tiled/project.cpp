// A map does not name its project, so it is looked for where people keep one.
#include "formats/tiled/project.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::formats::tiled {
namespace {

namespace fs = std::filesystem;

constexpr int most_folders_up = 8;
// Past these, the subfolders are no longer those of one game.
constexpr int most_folders_up_and_aside = 4;
constexpr std::size_t most_subfolders = 100;

unsigned uses_of(const Node& list) {
    if (!list) return ~0U;
    constexpr std::array names{"property", "map", "layer", "object", "tile", "tileset"};
    unsigned uses = 0;
    for (const std::string& use : list.texts()) {
        const auto found = std::ranges::find(names, use);
        if (found != names.end()) uses |= 1U << (found - names.begin());
    }
    return uses;
}

struct FolderListing {
    std::set<Path> projects;
    std::set<Path> subfolders;
};

FolderListing listing_of(const Path& folder) {
    FolderListing listing;
    std::error_code error;
    for (fs::directory_iterator at(folder / ".", error), end; at != end; at.increment(error)) {
        std::error_code ignored;
        const bool is_folder = at->is_directory(ignored);
        if (!is_folder && !has_ending(at->path(), ".tiled-project")) continue;
        const Path name = at->path().filename();
        if (name.string().starts_with(is_folder ? "." : "._")) continue;
        (is_folder ? listing.subfolders : listing.projects)
            .insert((folder / name).lexically_normal());
    }
    return listing;
}

Path real_path(const Path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path / ".", ignored), ignored);
}

// A project that cannot be read lists nothing. If it is still the nearest, its fault is told.
bool lists_folder(const Path& project, const Path& folder) {
    try {
        const Node root = parse_json(project, read_text_file(project));
        return std::ranges::any_of(root["folders"].texts(), [&](const std::string& listed) {
            const Path way =
                real_path(folder).lexically_relative(real_path(resolve(project, listed)));
            return !way.empty() && *way.begin() != "..";
        });
    } catch (const Error&) {
        return false;
    }
}

std::set<Path> nearest_projects(const Path& folder) {
    const auto listing_it = [&](std::set<Path> projects) {
        std::erase_if(projects, [&](const Path& each) { return !lists_folder(each, folder); });
        return projects;
    };
    Path above = folder;
    for (int up = 0; up <= most_folders_up; ++up, above = (above / "..").lexically_normal()) {
        if (!real_path(above).has_relative_path()) break;
        const FolderListing listing = listing_of(above);
        if (listing.projects.size() == 1) return listing.projects;
        if (!listing.projects.empty()) {
            const std::set<Path> own = listing_it(listing.projects);
            return own.empty() ? listing.projects : own;
        }
        if (up <= most_folders_up_and_aside && listing.subfolders.size() <= most_subfolders) {
            std::set<Path> aside;
            for (const Path& subfolder : listing.subfolders)
                aside.merge(listing_it(listing_of(subfolder).projects));
            if (!aside.empty()) return aside;
        }
        if (std::error_code ignored; fs::exists(above / ".git", ignored)) break;
    }
    return {};
}

Project read_nearest_project(const Path& folder, FileSource& files) {
    std::optional<Node> chosen;
    std::string chosen_text;
    for (const Path& file : nearest_projects(folder)) {
        const std::string text = files.text(file);
        const Node root = parse_json(file, text);
        if (root["propertyTypes"].size() == 0 || text == chosen_text) continue;
        if (chosen) {
            throw Error(fmt::format("{} and {} both give classes to the maps in {}; move one away, "
                                    "or take that folder out of it",
                                    one_line(chosen->file().generic_string()),
                                    one_line(file.generic_string()),
                                    quote(real_path(folder).filename().string())));
        }
        chosen = root;
        chosen_text = text;
    }
    return chosen ? Project(*chosen) : Project();
}

} // namespace

Project::Project(const Node& root) {
    for (const Node type : root["propertyTypes"]) {
        const std::string name = type["name"].text("");
        const std::string kind = type["type"].text("enum");
        if (kind == "enum") {
            enums_.emplace(name, Enum{type["values"].texts(), type["valuesAsFlags"].flag(false)});
        } else if (kind == "class" && !name.empty()) {
            Class made{.uses = uses_of(type["useAs"])};
            for (const Node member : type["members"])
                made.members.emplace(member["name"].text(), member);
            // Only a class that adds a use can ever be found, which also keeps namesakes few.
            const auto is_new = [&](unsigned use) {
                return (made.uses & use) != 0 && find_class(name, use) == nullptr;
            };
            if (std::ranges::any_of(
                    std::array{for_property, for_map, for_layer, for_object, for_tile, for_tileset},
                    is_new)) {
                classes_.emplace(name, std::move(made));
            }
        }
    }
}

const Project::Class* Project::find_class(const std::string& name, unsigned uses) const {
    for (auto [at, end] = classes_.equal_range(name); at != end; ++at) {
        if ((at->second.uses & uses) != 0) return &at->second;
    }
    return nullptr;
}

const Project::Enum* Project::find_enum(const std::string& name) const {
    const auto found = enums_.find(name);
    return found != enums_.end() ? &found->second : nullptr;
}

std::shared_ptr<const Project> project_of(const Path& file, Reading& reading) {
    const Path folder = file.has_parent_path() ? file.parent_path() : ".";
    std::shared_ptr<const Project>& known = reading.tiled_projects[folder];
    if (!known)
        known = std::make_shared<const Project>(read_nearest_project(folder, reading.files));
    return known;
}

} // namespace troupe::formats::tiled
