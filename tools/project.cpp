#include "project.hpp"

#include "core/files.hpp"
#include "platform/folders.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <thread>

namespace troupe::tool {

namespace fs = std::filesystem;

Path shared_folder() { return (detail::program_folder() / "../share/troupe").lexically_normal(); }
Path package_folder() {
    return (detail::program_folder() / "../lib/cmake/troupe").lexically_normal();
}

void say(const std::string& words) { fmt::print(stderr, "troupe: {}\n", words); }

Build::Build(const Path& source, Path folder, const Command& options, const std::string& wrapper)
    : folder_(std::move(folder)) {
    Command command{"cmake",
                    "-S",
                    source.string(),
                    "-B",
                    folder_.string(),
                    "--log-level=WARNING",
                    "--no-warn-unused-cli"};
    if (!wrapper.empty()) command.insert(command.begin(), wrapper);
    command.insert(command.end(), options.begin(), options.end());

    // CMake refuses the build folder of a project that has since been moved or copied.
    const Path stamp = folder_ / "troupe-made-for";
    const std::string identity =
        fmt::format("{}\n{}\n", source.string(), package_folder().string());
    if (!fs::exists(stamp) || read_file(stamp) != identity) {
        command.emplace_back("--fresh");
        if (is_on_path("ninja")) command.emplace_back("-GNinja");
    }
    fs::remove_all(folder_ / "troupe-games");
    if (Child(command, Child::Output::none).wait() != 0)
        throw Error(one_line(source.string()) + ": CMake could not configure it; see above");
    write_file(stamp, identity);
}

bool Build::make(const std::string& target) const {
    const std::string jobs = std::to_string(std::max(std::thread::hardware_concurrency(), 1U));
    return Child({"cmake", "--build", folder_.string(), "--target", target, "--parallel", jobs},
                 Child::Output::to_errors)
               .wait() == 0;
}

Path project_in(const std::string& folder) {
    if (fs::is_regular_file(Path(folder) / "CMakeLists.txt")) return fs::canonical(folder);
    throw Error(one_line(folder) + ": has no CMakeLists.txt; `troupe new DIR` starts a game");
}

Game game_of(const Build& build, const std::string& name) {
    const Path folder = build.folder() / "troupe-games";
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    if (names.empty()) throw Error("the project declares no game with troupe_add_game");
    if (name.empty() && names.size() > 1)
        throw Error("the project has several games; choose one with --game: " + quote_all(names));
    if (!name.empty() && std::ranges::count(names, name) == 0)
        throw Error("the project has no game " + quote(name) + suggest(name, names));

    const std::string& chosen = name.empty() ? names.front() : name;
    std::istringstream lines(read_file(folder / chosen));
    std::array<std::string, 4> fields;
    for (std::string& field : fields) std::getline(lines, field);
    return {chosen, fields[0] == "cart", fields[1], fields[2], fields[3]};
}

} // namespace troupe::tool
