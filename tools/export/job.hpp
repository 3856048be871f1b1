#pragma once

#include "commands.hpp"
#include "project.hpp"

namespace troupe::tool {

/// A system that a game is cross-compiled for.
struct CrossTarget {
    /// Of its build folders.
    std::string name;
    /// For messages, as in "building for the web".
    std::string title;
    Command options{};
    /// A program that runs cmake, such as emcmake.
    std::string wrapper{};
};

/// One export of one game, and the steps that its targets share.
class ExportJob {
public:
    explicit ExportJob(const ExportRequest& request);

    const ExportRequest& request() const { return request_; }
    const Path& project() const { return project_; }
    /// As it is built for this machine.
    const Game& game() const { return game_; }

    /// Has it write there, whatever was asked for.
    void redirect(const Path& output) { request_.output = output.string(); }

    /// The one that was asked for, or build/NAME-`system`. Refuses one that holds other things.
    Path output_folder(const std::string& system) const;
    /// Writes the pack into the build folder.
    Path pack() const;
    /// Builds `game()`, and refuses a program that has no id. Gives its title.
    std::string build_native() const;
    Path build_folder(const std::string& name) const { return project_ / "build/troupe" / name; }
    /// The engine is built once for each target, and shared by all of the user's games.
    Game build_for(const CrossTarget& target) const;

private:
    ExportRequest request_;
    Path project_;
    Build native_;
    Game game_;
};

/// Runs one of Troupe's own, such as "Bundle.cmake". False if it fails.
bool run_script(const std::string& name, Command definitions);

// Each refuses at once, before anything is built.
void require_web_tools();
void require_windows_tools();

// Each gives the file or the folder that it wrote.
Path export_for_linux(const ExportJob& job);
Path export_for_windows(const ExportJob& job);
Path export_for_web(const ExportJob& job);
Path export_cart(const ExportJob& job);

} // namespace troupe::tool
