#pragma once

#include "child.hpp"

namespace troupe::tool {

using Path = std::filesystem::path;

/// Holds Troupe's templates, web page and sources. Both are found from where the command is.
Path shared_folder();
/// What `find_package(troupe)` reads.
Path package_folder();

/// Says what is going on, on standard error.
void say(const std::string& words);

/// One build folder of a CMake project.
class Build {
public:
    /// `wrapper` is a program that runs cmake, such as emcmake.
    Build(const Path& source, Path folder, const Command& options, const std::string& wrapper = "");

    const Path& folder() const { return folder_; }
    /// Shows progress and the compiler's words. False if it fails.
    bool make(const std::string& target) const;

private:
    Path folder_;
};

/// What a project has declared with `troupe_add_game`.
struct Game {
    std::string name;
    bool is_cart = false;
    Path program;
    /// Empty if it has none.
    Path assets;
    /// Its project's, such as "1.2.0", or empty.
    std::string version;
};

/// Refuses a folder that holds no CMake project, giving the cure.
Path project_in(const std::string& folder);
/// The project's game of that name, or with no name its only one.
Game game_of(const Build& build, const std::string& name);

} // namespace troupe::tool
