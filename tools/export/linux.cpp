#include "export/job.hpp"
#include "export/packing.hpp"

#include <troupe/core/error.hpp>

namespace troupe::tool {

Path export_for_linux(const ExportJob& job) {
    namespace fs = std::filesystem;
    const Game& game = job.game();
    Path out = job.output_folder("linux");
    const Path pack = job.pack();
    job.build_native();

    place_pack(pack, out);
    fs::remove(out / game.name); // it may be running
    fs::copy_file(game.program, out / game.name);
    say("gathering its libraries");
    if (Child({"cmake", "-DPROGRAM=" + game.program.string(),
               "-DFOLDER=" + fs::absolute(out / "lib").string(), "-Wno-dev", "-P",
               (shared_folder() / "cmake/Bundle.cmake").string()},
              Child::Output::none)
            .wait() != 0) {
        throw Error("the game's libraries could not be gathered; see above");
    }
    return out;
}

} // namespace troupe::tool
