#include "export/id_check.hpp"
#include "export/job.hpp"

#include "core/files.hpp"

namespace troupe::tool {

Path export_cart(const ExportJob& job) {
    const Game& game = job.game();
    job.build_native();
    Path out = job.request().output;
    if (out.empty()) out = job.project() / "build/";
    if (std::filesystem::is_directory(out) || !out.has_filename()) out /= game.name + ".wasm";
    check_cart_id(game, out);
    write_file(out, read_file(game.program));
    return out;
}

} // namespace troupe::tool
