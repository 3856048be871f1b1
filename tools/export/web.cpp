#include "export/game_icon.hpp"
#include "export/job.hpp"
#include "export/licenses.hpp"
#include "export/packing.hpp"
#include "export/web_page.hpp"

#include "core/files.hpp"
#include "platform/icon.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fstream>

namespace troupe::tool {
namespace {

std::string web_licenses(const Path& project) {
    const Path emscripten = std::filesystem::canonical(find_on_path("emcmake")).parent_path();
    return common_licenses(project) + license_section("Emscripten", emscripten / "LICENSE") +
           license_section("musl", emscripten / "system/lib/libc/musl/COPYRIGHT") +
           license_section("LLVM's libc++, libc++abi, libunwind and compiler-rt",
                           emscripten / "system/lib/libcxx/LICENSE.TXT");
}

bool is_exported_page(const Path& file) {
    std::string start(std::size_t{1} << 16, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start.find(R"(<canvas id="screen")") != std::string::npos;
}

// Only a file that the user has named is written over, whatever it holds.
Path page_file(const ExportJob& job) {
    Path out = job.request().output;
    if (out.empty()) return job.project() / "build" / (job.game().name + ".html");
    if (!std::filesystem::is_directory(out) && out.has_filename()) return out;
    out /= "index.html";
    if (std::filesystem::exists(out) && !is_exported_page(out))
        throw Error(one_line(out.string()) + ": is there already, and is not an earlier export");
    return out;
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
    Path out = is_folder ? job.output_folder("web") : page_file(job);
    const Path pack = job.pack();
    const PageFacts facts{job.build_native(),
                          encode_png(detail::icon_of(game_icon(job.game()), 64)),
                          web_licenses(job.project())};
    const Game game = job.build_for({.name = "web", .title = "the web", .wrapper = "emcmake"});
    const Path program = Path(game.program).replace_extension(".wasm");

    if (is_folder) {
        const WebFiles files{out / "game.wasm", out / "assets.pack", false};
        place_pack(pack, out);
        write_file(files.program, read_file(program));
        write_web_page(out / "index.html", facts, read_file(game.program), files);
        return out;
    }
    write_web_page(out, facts, read_file(game.program), {program, pack});
    return out;
}

} // namespace troupe::tool
