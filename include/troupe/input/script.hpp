#pragma once

#include <troupe/input/collector.hpp>

#include <cstdint>

namespace troupe {

/// An input file: a line for each change, such as `30 jump down`. See docs/input.md.
class InputScript {
public:
    InputScript() = default;
    /// An error names the file, the line and the cure.
    InputScript(std::string_view text, std::string_view file, const ControlMap& map);

    /// Feeds in the changes that come just before that tick. The first tick is 0.
    void play(std::int64_t tick, InputCollector& collector) const;
    /// The tick of its last line, or 0.
    std::int64_t last_tick() const { return changes_.empty() ? 0 : changes_.back().tick; }

private:
    struct Change {
        enum class Kind : std::uint8_t {
            down,
            up,
            mouse,
            wheel,
            stick,
            aim,
            touch,
            drag,
            lift,
            type,
            compose,
            edit,
            use
        };

        std::int64_t tick = 0;
        Kind kind = Kind::down;
        int player = 0;
        /// An action's name, or what is typed.
        std::string text{};
        Vec2 value{};
        EditKey key = EditKey::enter;
        Source::Device device = Source::Device::keyboard;
    };

    static Change parse(std::string_view line, const ControlMap& map);

    std::vector<Change> changes_;
};

} // namespace troupe
