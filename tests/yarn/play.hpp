#pragma once

#include "support/expect.hpp"

#include <troupe/yarn/runner.hpp>

namespace troupe::test {

/// A node called Start. Its body begins at line 3.
inline std::string start_node(const std::string& body) {
    return "title: Start\n---\n" + body + "\n===\n";
}

inline YarnScript yarn_file(const std::string& text) {
    const YarnFile file{"talk.yarn", text};
    return {file.name, {&file, 1}};
}

/// What a runner shows next: a line, or options as "(A, -B)", where B is not available.
inline std::string shown_by(const YarnRunner& runner) {
    if (runner.state() != YarnRunner::State::options) return runner.line().whole.plain();
    std::string text;
    for (const YarnLine& option : runner.options())
        text +=
            (text.empty() ? "(" : ", ") + ((option.available ? "" : "-") + option.whole.plain());
    return text + ")";
}

/// All that it shows, with | between. After the given choices it takes none.
inline std::string transcript(Context& ctx, YarnRunner runner, std::vector<int> choices = {}) {
    std::string text;
    for (runner.tick(ctx); !runner.done(); runner.tick(ctx)) {
        if (runner.state() == YarnRunner::State::waiting) continue;
        if (text.size() < 1000) text += (text.empty() ? "" : "|") + shown_by(runner);
        if (runner.options().empty() || choices.empty()) {
            runner.advance(ctx);
        } else {
            runner.choose(ctx, choices.front());
            choices.erase(choices.begin());
        }
    }
    return text;
}

inline std::string play_yarn(Context& ctx, const std::string& body, std::vector<int> choices = {}) {
    return transcript(ctx, YarnRunner(yarn_file(start_node(body))), std::move(choices));
}

inline std::string play_yarn(const std::string& body, std::vector<int> choices = {}) {
    Context ctx;
    return play_yarn(ctx, body, std::move(choices));
}

} // namespace troupe::test
