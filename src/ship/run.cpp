// `run` as an exported game links it: assets from one pack, and no tools.
#include <troupe/app/run.hpp>

#include "app/app.hpp"
#include "app/game_id.hpp"
#include "app/report.hpp"
#include "core/errors.hpp"
#include "core/notes.hpp"
#include "platform/console.hpp"
#include "platform/folders.hpp"
#include "platform/pack_source.hpp"

#include <troupe/content/pack.hpp>

namespace troupe::detail {

int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv) {
    open_standard_streams(argc > 1);
    silence_notes();
    RunFlags flags{.is_export = true};
    try {
        if (const auto status = parse_run_flags(flags, settings, argc, argv)) return *status;
        if (answer_id_query(settings, flags.program)) return 0;
        if (!flags.headless) show_faults_as(settings.title);
        if (!flags.gif.empty()) throw Error("an exported game cannot write a GIF");
        std::unique_ptr<ByteSource> source = open_pack_source();
        auto loader = at_place(pack_name, [&] { return pack_loader(std::move(source)); });
        Settings shipped = settings;
        shipped.assets = program_folder().string(); // where the icon is
        return play(shipped, std::make_shared<Assets>(std::move(loader)), make, flags, nullptr);
    } catch (...) {
        return report_failure(flags.program);
    }
}

} // namespace troupe::detail
