#pragma once

#include <troupe/app/settings.hpp>
#include <troupe/input/devices.hpp>

namespace troupe {

/// What a test starts a game with.
struct TestStart {
    Settings settings{};
    std::uint64_t seed = 0;
    Saves saves{};
    Preferences preferences{};
    /// For any of `Settings::flags`: `.flags = {{"siege", 200}}`.
    FlagValues flags{};
    /// `.slots = {{"1", saves}, {.name = "2", .state = SlotState::damaged}}`
    std::vector<StoredSlot> slots{};
    /// As `--language`. Without it, that of the preferences or else the source language.
    std::string language{};
};

namespace detail {

class AnyTestRun {
public:
    AnyTestRun(const TestStart& start, const MakeGame& make);
    AnyTestRun(AnyTestRun&& other) noexcept;
    AnyTestRun& operator=(AnyTestRun&& other) noexcept;
    ~AnyTestRun();

    /// Each acts from the next tick on. `press` is a tap.
    void hold(std::string_view action, int player = 0);
    void release(std::string_view action, int player = 0);
    void press(std::string_view action, int player = 0);
    /// A tap of a key, or of a button of the mouse or the first pad, through the game's bindings.
    void press(Source source);
    void move_mouse(Point at, int player = 0);
    /// A finger lands, moves and is lifted. `tap` is the first and the last.
    void touch(Point at, int player = 0);
    void drag(Point at, int player = 0);
    void lift(int player = 0);
    void tap(Point at, int player = 0);
    /// As at a keyboard, these are lost unless the last tick asked for that player's text.
    void type(std::string_view text, int player = 0);
    void type(EditKey key, int player = 0);
    /// What an input method shows, until some text is typed.
    void compose(std::string_view text, int player = 0);
    /// For the first player who has none: to see its prompts.
    void connect_pad(PadFamily family = PadFamily::xbox);

    /// Plays that many ticks, or until the game quits. A fault in the game is thrown.
    void step(std::int64_t ticks = 1);
    /// Plays an input file to its last line. Its ticks count from now.
    void play(const std::string& input_file);

    Context& context();
    /// All that would be stored now, in order of their names, whether or not the game has read
    /// them.
    std::vector<StoredSlot> slots() const;
    /// The saves of one of those. Refuses any other name.
    Saves slot(std::string_view name) const;
    /// All that the game has announced, in order.
    const std::vector<Announcement>& announcements() const;
    /// What `--hash` would print.
    std::uint64_t hash() const;
    /// As a screenshot would have it now, and so `Settings::detail` times the canvas's size.
    Image frame() const;
    /// Empty if the frame is the same as that PNG. Otherwise it says how they differ, and writes
    /// the frame beside the file as NAME.actual.png: rename that one to accept it.
    std::string difference_from(const std::string& png_file) const;

protected:
    AnyGame& any_game() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace detail

/// Runs a game with no window, sound or saves on disk, under any test framework.
template <class Game>
class TestRun : public detail::AnyTestRun {
public:
    /// Any `args` go to the game's constructor, after the Context.
    template <class... Args>
    explicit TestRun(const TestStart& start = {}, Args... args)
        : AnyTestRun({detail::with_default_assets<Game>(start.settings), start.seed, start.saves,
                      start.preferences, start.flags, start.slots, start.language},
                     detail::maker_of<Game>(std::move(args)...)) {}

    Game& game() { return static_cast<detail::GameOf<Game>&>(any_game()).game; }
    Game* operator->() { return &game(); }
};

} // namespace troupe
