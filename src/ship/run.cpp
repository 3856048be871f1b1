// `run` as an exported game links it: assets from one pack, and no tools.
#include <troupe/app/run.hpp>

#include "app/app.hpp"
#include "app/game_id.hpp"
#include "app/report.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/notes.hpp"
#include "platform/folders.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/core/names.hpp>

namespace troupe::detail {

int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv) {
    silence_notes();
    RunFlags flags;
    try {
        if (const auto status = parse_run_flags(flags, settings, argc, argv)) return *status;
        if (answer_id_query(settings, flags.program)) return 0;
        if (!flags.gif.empty()) throw Error("an exported game cannot write a GIF");
        const std::filesystem::path file = program_folder() / "assets.pack";
        std::string bytes = read_file(file);
        auto loader =
            at_place(one_line(file.string()), [&] { return pack_loader(std::move(bytes)); });
        return play(settings, std::make_shared<Assets>(std::move(loader)), make, flags, nullptr);
    } catch (...) {
        return report_failure(flags.program);
    }
}

} // namespace troupe::detail
