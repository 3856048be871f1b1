#include "commands.hpp"
#include "id_check.hpp"
#include "project.hpp"
#include "web_page.hpp"

#include "app/recording.hpp"
#include "core/bytes.hpp"
#include "core/files.hpp"
#include "formats/pack_folder.hpp"
#include "platform/folders.hpp"

#include <troupe/content/pack.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe::tool {
namespace {

namespace fs = std::filesystem;

Command shipping_with(const Path& package) {
    return {"-DCMAKE_BUILD_TYPE=Release", "-DTROUPE_SHIP=ON", "-Dtroupe_DIR=" + package.string()};
}

std::string pack_of(const Game& game) {
    say("packing the assets");
    return game.assets.empty() ? PackWriter().finish({}) : formats::pack_folder(game.assets);
}

void make(const Build& build, const std::string& target) {
    if (!build.make(target)) throw Error("the build has failed; see above");
}

Build native_build(const Path& project) {
    return {project, project / "build/troupe/ship", shipping_with(package_folder())};
}

/// The engine for the web is built once, and shared by all of the user's games.
Path web_engine() {
    const std::uint64_t key =
        detail::digest_of(shared_folder().string() + detail::engine_version());
    say("building the engine for the web, which takes a few minutes the first time");
    const Build build(shared_folder(), detail::cache_folder() / fmt::format("web-{:016x}", key),
                      {"-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_UNITY_BUILD=ON"}, "emcmake");
    make(build, "troupe_ship");
    return build.folder() / "lib/cmake/troupe";
}

Path export_page(const ExportRequest& request, const Path& project) {
    if (!is_on_path("emcmake")) {
        throw Error(
            "--web needs Emscripten, and emcmake is not on the PATH. Get it with `micromamba "
            "create -n web -c conda-forge emscripten=3.1.58` and `micromamba activate web`, "
            "or with emsdk");
    }
    const Build native = native_build(project);
    const Game native_game = game_of(native, request.game);
    if (native_game.is_cart)
        throw Error("a cart is played with `troupe cart`, and has no web page");
    const std::string pack = pack_of(native_game);
    say("building " + native_game.name + " for this machine, to ask for its id");
    make(native, native_game.name);
    check_game_id(native_game, native.folder());

    const Build build(project, project / "build/troupe/web", shipping_with(web_engine()),
                      "emcmake");
    const Game game = game_of(build, request.game);
    say("building " + game.name);
    make(build, game.name);

    Path out =
        request.output.empty() ? project / "build" / (game.name + ".html") : Path(request.output);
    if (fs::is_directory(out) || !out.has_filename()) out /= "index.html";
    const std::string program = read_file(Path(game.program).replace_extension(".wasm"));
    write_file(out, web_page(game.name, read_file(game.program), program, pack));
    return out;
}

Path export_cart(const ExportRequest& request, const Path& project, const Build& build,
                 const Game& game) {
    make(build, game.name);
    Path out = request.output.empty() ? project / "build/" : Path(request.output);
    if (fs::is_directory(out) || !out.has_filename()) out /= game.name + ".wasm";
    check_cart_id(game, out);
    write_file(out, read_file(game.program));
    return out;
}

Path export_folder(const ExportRequest& request, const Path& project) {
    const Build build = native_build(project);
    const Game game = game_of(build, request.game);
    if (game.is_cart) return export_cart(request, project, build, game);
    Path out =
        request.output.empty() ? project / "build" / (game.name + "-linux") : Path(request.output);
    if (fs::exists(out) && !fs::is_empty(out) && !fs::exists(out / "assets.pack"))
        throw Error(one_line(out.string()) + ": is there already, and is not an earlier export");
    const std::string pack = pack_of(game);
    say("building " + game.name);
    make(build, game.name);
    check_game_id(game, build.folder());

    write_file(out / "assets.pack", pack);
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

} // namespace

int export_game(const ExportRequest& request) {
    const Path project = project_in(request.folder);
    const Path out = request.web ? export_page(request, project) : export_folder(request, project);
    say("wrote " + one_line(out.string()));
    return 0;
}

} // namespace troupe::tool
