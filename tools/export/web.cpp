#include "export/job.hpp"
#include "export/web_page.hpp"

#include "core/files.hpp"

#include <troupe/core/error.hpp>

namespace troupe::tool {

void require_web_tools() {
    if (!is_on_path("emcmake")) {
        throw Error(
            "--web needs Emscripten, and emcmake is not on the PATH. Get it with `micromamba "
            "create -n web -c conda-forge emscripten=3.1.58` and `micromamba activate web`, "
            "or with emsdk");
    }
}

Path export_for_web(const ExportJob& job) {
    if (job.game().is_cart) throw Error("a cart is played with `troupe cart`, and has no web page");
    const Path pack = job.pack();
    job.build_native();
    const Game game = job.build_for({.name = "web", .title = "the web", .wrapper = "emcmake"});

    Path out = job.request().output;
    if (out.empty()) out = job.project() / "build" / (game.name + ".html");
    if (std::filesystem::is_directory(out) || !out.has_filename()) out /= "index.html";
    const std::string program = read_file(Path(game.program).replace_extension(".wasm"));
    write_file(out, web_page(game.name, read_file(game.program), program, read_file(pack)));
    return out;
}

} // namespace troupe::tool
