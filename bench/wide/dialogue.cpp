// Yarn: running a line, copying a runner, and compiling.
#include "wide/wide.hpp"

#include <troupe/context/context.hpp>
#include <troupe/yarn/runner.hpp>

#include <fmt/core.h>

namespace troupe::bench::dialogue {
namespace {

constexpr int batch = 100;

/// About that many lines, in nodes of ten that run in a ring.
YarnFile story_of(int lines) {
    YarnFile file{"story.yarn", ""};
    const int nodes = lines / 10;
    for (int i = 0; i < nodes; ++i) {
        file.text += fmt::format("title: N{0}\n---\n<<set $met{0} += 1>>\n<<if $met{0} > 0>>\n"
                                 "Owl: You have come {{$met{0}}} times, [wave]friend[/wave].\n"
                                 "<<endif>>\nOwl: The night is long. #line:a{0}\n"
                                 "Mouse: And the wood is dark.\n<<jump N{1}>>\n===\n",
                                 i, (i + 1) % nodes);
    }
    return file;
}

struct Talk {
    Context ctx;
    YarnRunner runner;

    explicit Talk(const YarnFile& file) : runner(YarnScript(file.name, {&file, 1}), "N0") {
        runner.tick(ctx);
    }
};

Job running(int lines) {
    return {[talk = std::make_shared<Talk>(story_of(lines))] {
                for (int i = 0; i < batch; ++i) talk->runner.advance(talk->ctx);
            },
            batch};
}

Job marking_up(int /*lines*/) {
    return {[] {
                for (int i = 0; i < batch; ++i)
                    markup("Owl: You have come {0} times, [wave]friend[/wave].", i);
            },
            batch};
}

Job copying(int lines) {
    return {[talk = std::make_shared<Talk>(story_of(lines)),
             copies = std::vector<YarnRunner>(batch)]() mutable {
                for (YarnRunner& copy : copies) copy = talk->runner;
            },
            batch};
}

Job compiling(int lines) {
    return {[file = story_of(lines)] { const YarnScript script(file.name, {&file, 1}); },
            static_cast<double>(lines)};
}

WideCases cases() {
    return {{{"a line of a script of that many", running}, {"its markup alone", marking_up}},
            {{"a copy of a runner in that many lines", copying},
             {"the same in 10", [](int) { return copying(10); }},
             1000,
             2},
            {{"compiling that many lines", compiling},
             {"the same for 100", [](int) { return compiling(100); }},
             1000,
             2}};
}

const WideTopic dialogue_topic("Yarn dialogue", cases);

} // namespace
} // namespace troupe::bench::dialogue
