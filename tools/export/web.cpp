#include "export/game_icon.hpp"
#include "export/job.hpp"
#include "export/licenses.hpp"
#include "export/web_page.hpp"

#include "core/files.hpp"
#include "platform/icon.hpp"

#include <troupe/core/error.hpp>

namespace troupe::tool {
namespace {

std::string web_licenses(const Path& project) {
    const Path emscripten = std::filesystem::canonical(find_on_path("emcmake")).parent_path();
    return common_licenses(project) + license_section("Emscripten", emscripten / "LICENSE") +
           license_section("musl", emscripten / "system/lib/libc/musl/COPYRIGHT") +
           license_section("LLVM's libc++, libc++abi, libunwind and compiler-rt",
                           emscripten / "system/lib/libcxx/LICENSE.TXT");
}

} // namespace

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
    const bool is_folder = job.request().as_folder || job.request().zip;
    Path out = is_folder ? job.output_folder("web") : Path(job.request().output);
    const Path pack = job.pack();
    const PageFacts facts{job.build_native(),
                          encode_png(detail::icon_of(game_icon(job.game()), 64)),
                          web_licenses(job.project())};
    const Game game = job.build_for({.name = "web", .title = "the web", .wrapper = "emcmake"});
    const Path program = Path(game.program).replace_extension(".wasm");

    if (is_folder) {
        const WebFiles files{out / "game.wasm", out / "assets.pack", false};
        write_file(files.program, read_file(program));
        std::filesystem::copy_file(pack, files.pack,
                                   std::filesystem::copy_options::overwrite_existing);
        write_web_page(out / "index.html", facts, read_file(game.program), files);
        return out;
    }
    if (out.empty()) out = job.project() / "build" / (game.name + ".html");
    if (std::filesystem::is_directory(out) || !out.has_filename()) out /= "index.html";
    write_web_page(out, facts, read_file(game.program), {program, pack});
    return out;
}

} // namespace troupe::tool
