#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/platform/platform.hpp>

#include <SDL.h>

#include <filesystem>

namespace troupe::test {

// SDL's disk driver loses its device when a write fails, and cannot open one in a missing folder.
TEST(SoundDevice, OneThatIsLostOrComesLateIsOpened) {
    for (const bool is_lost : {true, false}) {
        const Folder folder;
        const std::string heard = folder.path("heard.raw");
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
        SDL_setenv("SDL_DISKAUDIOFILE", is_lost ? "/dev/full" : folder.path("no/file").c_str(), 1);
        const auto window = open_window({.title = "test", .size = {32, 16}});
        ASSERT_TRUE(
            window->start_sound([](std::span<float> out) { std::ranges::fill(out, 0.5F); }));
        InputCollector devices{ControlMap()};
        window->poll(devices);
        SDL_setenv("SDL_DISKAUDIOFILE", heard.c_str(), 1);
        SDL_Event added{};
        added.adevice.type = SDL_AUDIODEVICEADDED;
        if (!is_lost) SDL_PushEvent(&added);

        const auto is_heard = [&] {
            return std::filesystem::exists(heard) && std::filesystem::file_size(heard) > 0;
        };
        for (int i = 0; i < 2000 && !is_heard(); ++i) {
            window->poll(devices);
            SDL_Delay(5);
        }
        EXPECT_TRUE(is_heard()) << is_lost;
    }
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
}

} // namespace troupe::test
