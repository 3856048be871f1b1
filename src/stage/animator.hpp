#pragma once

#include <troupe/content/states.hpp>
#include <troupe/core/hasher.hpp>
#include <troupe/stage/hooks.hpp>

namespace troupe::detail {

/// An animation as it is played.
struct Clip {
    struct Step {
        int frame = 0;
        int milliseconds = 0;

        bool operator==(const Step&) const = default;
    };

    std::string name;
    std::vector<Step> cycle;
    /// The steps until it has played out, or 0 if it never does.
    std::uint32_t length = 0;

    bool operator==(const Clip&) const = default;
};

/// Which clip a character plays in which states.
struct AnimationTable {
    struct Rule {
        States when;
        int clip = 0; // rules that play the same thing share one, so a change between them is none
    };

    std::vector<Rule> rules;
    std::vector<Clip> clips;
    States relevant; // all that any rule asks about

    /// -1 if no rule matches.
    int clip_for(States state) const {
        for (const Rule& rule : rules) {
            if (state.has(rule.when)) return rule.clip;
        }
        return -1;
    }
};

/// Plays one actor's clips. It tells of each frame that it enters, and leaves showing that frame to
/// the caller, since a hook may show another.
class Animator {
public:
    /// Picks what the state calls for, and shows its first frame. No event is sent yet.
    void start(const AnimationTable& table, States state);

    /// Moves on by a tick in which nothing changes, as in most. If it is false, call `tick`.
    bool tick_quietly(States state) {
        entered_ = false;
        if (state != state_ || time_left_ <= 1000) return false;
        time_left_ -= 1000;
        return true;
    }
    /// Moves on by a tick, as far as its first event. False if it has none.
    bool tick(const AnimationTable& table, States state, int rate);
    /// Moves on to the tick's next event, if frames are so short that it has another.
    bool next_event(const AnimationTable& table, int rate) {
        if (time_left_ > 0 || starting_ || played_out_) return false;
        take_step(clip_in(table), rate);
        return true;
    }
    /// The one that it has just come to.
    FrameEvent event(const AnimationTable& table) const {
        const Clip& clip = clip_in(table);
        const Clip::Step& step = step_in(clip);
        return {step.frame, static_cast<int>(&step - clip.cycle.data()), played_out_};
    }
    /// For a tick that its actor is left out of.
    void skip_tick() { entered_ = false; }

    void show(int frame) { frame_ = static_cast<std::uint16_t>(frame); }
    int frame() const { return frame_; }
    /// -1 if nothing is playing.
    int clip() const { return clip_; }
    bool entered_frame() const { return entered_; }
    bool played_out() const { return played_out_; }

    void hash_packed(Hasher& hasher) const {
        hasher.add(state_, pack_words(step_, static_cast<std::uint32_t>(time_left_)),
                   pack_words(static_cast<std::uint16_t>(clip_) * 0x10000U + frame_,
                              starting_ + 2U * entered_ + 4U * played_out_));
    }

private:
    const Clip& clip_in(const AnimationTable& table) const {
        return table.clips[static_cast<std::size_t>(clip_)];
    }
    const Clip::Step& step_in(const Clip& clip) const {
        return clip.cycle[step_ < clip.cycle.size() ? step_ : step_ % clip.cycle.size()];
    }
    void take_step(const Clip& clip, int rate);
    void follow_state(const AnimationTable& table, States state);

    States state_; // for which the clip was chosen
    std::uint32_t step_ = 0;
    // In milliseconds times the tick rate, so that a tick is exactly 1,000 at any rate.
    std::int32_t time_left_ = 0;
    std::int16_t clip_ = -1;
    std::uint16_t frame_ = 0;
    bool starting_ : 1 = false; // the clip has been chosen, but its first frame not yet entered
    bool entered_ : 1 = false;
    bool played_out_ : 1 = false;

    bool starting() const { return starting_; }

    TROUPE_FIELDS(clip_, frame_, step_, time_left_, state_, starting(), entered_frame(),
                  played_out())
};

} // namespace troupe::detail
