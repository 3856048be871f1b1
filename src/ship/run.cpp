// `run` as an exported game links it: assets from one pack, and no tools.
#include <troupe/app/run.hpp>

#include "app/app.hpp"
#include "app/game_id.hpp"
#include "app/report.hpp"
#include "core/errors.hpp"
#include "core/notes.hpp"
#include "platform/pack_source.hpp"

#include <troupe/content/pack.hpp>

namespace troupe::detail {

int run(const Settings& settings, const MakeGame& make, int argc, const char* const* argv) {
    silence_notes();
    RunFlags flags;
    try {
        if (const auto status = parse_run_flags(flags, settings, argc, argv)) return *status;
        if (answer_id_query(settings, flags.program)) return 0;
        if (!flags.gif.empty()) throw Error("an exported game cannot write a GIF");
        std::unique_ptr<ByteSource> source = open_pack_source();
        auto loader = at_place(pack_name, [&] { return pack_loader(std::move(source)); });
        return play(settings, std::make_shared<Assets>(std::move(loader)), make, flags, nullptr);
    } catch (...) {
        return report_failure(flags.program);
    }
}

} // namespace troupe::detail
