#pragma once

#include <troupe/core/call_guard.hpp>
#include <troupe/text/text.hpp>
#include <troupe/yarn/bindings.hpp>
#include <troupe/yarn/script.hpp>

namespace troupe {

/// A line or an option, ready to show: translated, with its values filled in and its markup read.
struct YarnLine {
    /// As the script has it, in any language. Empty if nobody is named.
    std::string speaker{};
    /// The same, for the player to read.
    Text name{};
    /// What is said.
    Text text{};
    /// The name, its colon and the text.
    Text whole{};
    /// Without their #. The line just before some options also has "lastline".
    std::vector<std::string> tags{};
    /// False for an option whose condition fails.
    bool available = true;
    /// "owl.yarn:12", for messages.
    std::string place{};

    bool has_tag(std::string_view tag) const;
    /// "happy", for "mood" and `#mood:happy`. Empty if there is no such tag.
    std::string_view tag(std::string_view key) const;

    TROUPE_FIELDS(speaker, whole, tags, available, place)
};

/// A place in a Yarn script, for a game that shows dialogue in its own way; `Conversation` has a
/// box too. Variables, visits and `once` marks are in the saves, so this is small, and its copies
/// share the rest. A fault in the script is thrown with its file and line, and ends the dialogue.
class YarnRunner {
public:
    enum class State : std::uint8_t {
        /// For its first tick, for `<<wait>>` or for a command's sequence.
        waiting,
        line,
        options,
        done,
    };

    /// One that is done.
    YarnRunner() = default;
    /// `script` is a file or a folder. Nothing runs until the first tick.
    YarnRunner(Context& ctx, const std::string& script, std::string_view node = "Start",
               YarnBindings bindings = {});
    explicit YarnRunner(YarnScript script, std::string_view node = "Start",
                        YarnBindings bindings = {});

    /// Call it in each tick. It goes on when a wait is over, and takes up a reloaded script.
    void tick(Context& ctx);
    /// Runs on from a line to the next line, options or wait, or to the end. It also passes options
    /// without choosing any, which is the way on when none is available.
    void advance(Context& ctx);
    /// The same from one of the options. Refuses one that is not available.
    void choose(Context& ctx, int option);

    State state() const { return state_; }
    bool done() const { return state_ == State::done; }
    /// Empty, but in the state of that name. They last until the runner next changes.
    const YarnLine& line() const;
    std::span<const YarnLine> options() const;
    /// Goes up whenever there is something new to show.
    int turn() const { return turn_; }
    /// The title of the node that it is in. Empty when done.
    std::string_view node() const;
    /// The stage of the sequence that it is waiting for, or null.
    Stage* awaited_stage(Context& ctx) const;

private:
    class Run;

    /// Tells a run if one of its commands has destroyed the runner, or put another in its place.
    struct Guard {
        Guard() = default;
        Guard(const Guard& /*other*/) {}
        Guard& operator=(const Guard& other) {
            if (this != &other) calls.emplace();
            return *this;
        }

        std::optional<detail::CallGuard> calls{std::in_place};
    };

    void run_from(Context& ctx, std::uint32_t start);
    bool reload(Context& ctx);

    std::optional<YarnScript> script_;
    YarnBindings bindings_;
    State state_ = State::done;
    bool begun_ = false;
    std::uint32_t at_ = 0;               // the instruction that it has stopped at
    std::vector<std::uint32_t> detours_; // those that it has yet to come back to
    std::shared_ptr<const std::vector<YarnLine>> shown_;
    int turn_ = 0;
    int ticks_left_ = 0;
    std::optional<TimerId> sequence_;
    std::size_t work_ = 0; // since the player last saw anything
    int assets_version_ = -1;
    Guard guard_;

    TROUPE_FIELDS(script_, state_, begun_, at_, detours_, line(), options(), turn_, ticks_left_,
                  sequence_, work_)
};

} // namespace troupe
