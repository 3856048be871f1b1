// What a large project costs to export and to start, each in a process of its own.
#include "bench.hpp"
#include "large_project.hpp"

#include "core/files.hpp"
#include "platform/folders.hpp"

#include <troupe/core/error.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace troupe::bench {
namespace {

namespace fs = std::filesystem;

class PackFolder {
public:
    PackFolder() { fs::create_directories(path); }
    PackFolder(const PackFolder&) = delete;
    PackFolder& operator=(const PackFolder&) = delete;
    ~PackFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    /// Runs one of bench/programs, and gives its peak memory in MB.
    double run(std::vector<std::string> command) const {
        std::vector<char*> words(command.size() + 1);
        for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
        const fs::path said = path / "output";
        posix_spawn_file_actions_t actions{};
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 1, said.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
        pid_t id = 0;
        int status = posix_spawn(&id, words[0], &actions, nullptr, words.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (status == 0) waitpid(id, &status, 0);
        if (status != 0) throw Error(command[0] + " has failed");
        return std::stod(read_file(said)) * 1024 / 1e6;
    }

    const fs::path path = fs::temp_directory_path() / ("troupe-packs-" + std::to_string(getpid()));
};

} // namespace

Tables pack_benchmarks(const Options& options) {
    const PackFolder folder;
    const fs::path assets = folder.path / "assets";
    const fs::path programs = detail::program_folder();
    write_large_project(assets, options.smoke);
    double files = 0;
    double sources = 0;
    for (const auto& entry : fs::recursive_directory_iterator(assets)) {
        if (!entry.is_regular_file()) continue;
        ++files;
        sources += static_cast<double>(entry.file_size()) / 1e6;
    }

    const auto ship = [&](const fs::path& from, const std::string& name) {
        const double peak =
            folder.run({programs / "bench_packer", from, folder.path / name / "assets.pack"});
        fs::copy_file(programs / "bench_shipped_game", folder.path / name / "game");
        return peak;
    };
    ship("", "empty");
    const double writing = ship(assets, "large");
    const double pack = static_cast<double>(fs::file_size(folder.path / "large/assets.pack")) / 1e6;

    const auto start = [&](const std::string& name) {
        return folder.run({folder.path / name / "game", "--headless", "--ticks", "1"});
    };
    const std::vector<Timing> starts =
        race({[&] { start("empty"); }, [&] { start("large"); }}, options.smoke ? 2 : 100);

    Table table{"Exporting a project of " + std::to_string(static_cast<int>(files)) + " files",
                {"measure", "this project", "compared with", "ratio", "goal"}};
    const auto add = [&](const char* measure, double own, double other, double goal) {
        table.rows.push_back({measure, own, other, own / other, goal});
    };
    add("pack, against its sources (MB)", pack, sources, 1.1);
    add("memory to write it, against 300 (MB)", writing, 300, 1);
    add("start, against no assets (ms)", starts[1].median / 1e6, starts[0].median / 1e6, 2);
    add("memory at the start, against no assets (MB)", start("large"), start("empty"), 2);
    return {table};
}

} // namespace troupe::bench
