#include "support/places.hpp"

#include <troupe/testing.hpp>
#include <troupe/troupe.hpp>

#include <gtest/gtest.h>

// Each template calls its game `Game`.
namespace platformer_template {
#include "../templates/platformer/game.hpp"
} // namespace platformer_template
namespace topdown_template {
#include "../templates/topdown/game.hpp"
} // namespace topdown_template

namespace troupe::test {
namespace {

template <class Template>
void expect_own_key_at_the_end(const std::string& name) {
    const auto ending = [&](const char* rebound) {
        TestRun<Template> game(
            {.settings = {.assets = project_file("templates/" + name + "/assets")}});
        game.context().rebind(rebound, Key::j);
        for (const Actor coin : game->stage.tagged("coin")) coin.remove();
        game.step(2);
        return game.frame();
    };
    EXPECT_FALSE(ending("start") == ending("action")) << name;
    EXPECT_TRUE(ending("back") == ending("action")) << name;
}

} // namespace

TEST(Templates, NameThePlayersOwnKeyForPlayingAgain) {
    expect_own_key_at_the_end<platformer_template::Game>("platformer");
    expect_own_key_at_the_end<topdown_template::Game>("topdown");
}

} // namespace troupe::test
