#include "export/id_check.hpp"

#include "commands.hpp"
#include "literals.hpp"

#include "app/game_id.hpp"
#include "core/bytes.hpp"
#include "core/files.hpp"

#include <troupe/core/names.hpp>

#include <thread>

namespace troupe::tool {

std::string check_game_id(const Game& game, const Path& folder) {
    using namespace std::chrono_literals;
    const Path answer = folder / "troupe-id";
    std::filesystem::remove(answer);
    setenv(detail::id_query_variable, answer.c_str(), 1);
    Child program({game.program.string()}, Child::Output::none);
    unsetenv(detail::id_query_variable);
    for (int wait = 0; wait < 3000 && !program.status(); ++wait) std::this_thread::sleep_for(10ms);
    program.stop();

    if (!std::filesystem::exists(answer)) {
        say(game.name + " did not call `run`, so it has no id to check");
        return game.name;
    }
    const std::string bytes = read_file(answer);
    detail::ByteReader in(bytes);
    const std::string_view title = in.text();
    if (in.count() == 1) return std::string(title);
    throw Error(fmt::format("{} has no id, so it would share its saves with any game of its title. "
                            "Add `.id = {}` to its Settings to keep its present saves; if it is "
                            "not out yet, choose one that no other game has",
                            game.name, cpp_literal(std::string(in.text()))));
}

void check_cart_id(const Game& game, const Path& out) {
    if (!id_of_cart(read_file(game.program)).empty()) return;
    const std::string name = out.stem().string();
    std::string cure = fmt::format("Add `ID {}` to its troupe_add_cart to keep the present saves "
                                   "of {}",
                                   cmake_literal(name), quote(out.filename().string()));
    if (name != game.name)
        cure += fmt::format(", or `ID {}` for those of `troupe run`", cmake_literal(game.name));
    throw Error(fmt::format("{} has no id, so it would share its saves with any cart of its file's "
                            "name. {}; if it is not out yet, choose one that no other cart has",
                            game.name, cure));
}

} // namespace troupe::tool
