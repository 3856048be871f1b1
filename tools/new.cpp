#include "commands.hpp"
#include "literals.hpp"
#include "project.hpp"
#include "substitute.hpp"

#include "core/files.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

namespace troupe::tool {
namespace {

namespace fs = std::filesystem;

// A name that CMake takes for a target, and a file system for a program.
std::string target_name(const std::string& title) {
    std::string name;
    for (const char c : lower_case(title).substr(0, 60)) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (plain || (!name.empty() && name.back() != '_')) name += plain ? c : '_';
    }
    if (name.ends_with('_')) name.pop_back();
    const std::array taken{"",           "all",           "clean",         "help", "install",
                           "package",    "preinstall",    "test",          "lib",  "depend",
                           "edit_cache", "rebuild_cache", "package_source"};
    if (std::ranges::count(taken, name) > 0 || name.starts_with("troupe"))
        name = "my_" + name + "_game";
    return name;
}

// It names the folder of the player's saves, which every game with the same id shares.
std::string new_id(const std::string& title) {
    std::random_device random;
    return fmt::format("{}-{:08x}{:08x}", target_name(title), random(), random());
}

/// By their paths in the new project.
std::map<Path, std::string> template_files(const std::string& name, const std::string& title) {
    const Substitutions names{{"my_game", target_name(title)},
                              {"\"my_game\"", cpp_literal(new_id(title))},
                              {"\"My Game\"", cpp_literal(title)},
                              {"\"where troupe is\"", cmake_literal(package_folder().string())}};
    std::map<Path, std::string> files;
    for (const Path& folder :
         {shared_folder() / "templates/common", shared_folder() / "templates" / name}) {
        for (const auto& entry : fs::recursive_directory_iterator(folder)) {
            if (!entry.is_regular_file()) continue;
            const Path path = entry.path().lexically_relative(folder);
            const std::string bytes = read_file(entry.path());
            files[path] = *path.begin() == "assets" ? bytes : substitute(bytes, names);
        }
    }
    return files;
}

} // namespace

int new_game(const NewRequest& request) {
    const Path folder = request.folder;
    const Path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
    const auto files = template_files(request.template_name, whole.filename().string());
    for (const auto& [path, bytes] : files) {
        const bool taken = fs::exists(fs::symlink_status(folder / path));
        const Path parent = (folder / path).parent_path();
        if (taken || (fs::exists(parent) && !fs::is_directory(parent))) {
            throw Error(one_line((taken ? folder / path : parent).string()) +
                        " is there already, so nothing was written");
        }
    }
    for (const auto& [path, bytes] : files) write_file(folder / path, bytes);
    say(fmt::format("made a {} game in {}; `troupe run` there plays it", request.template_name,
                    one_line(whole.string())));
    return 0;
}

} // namespace troupe::tool
