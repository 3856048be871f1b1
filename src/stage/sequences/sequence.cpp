// The steps that neither walk nor pan.
#include <troupe/stage/sequence.hpp>

#include "stage/state.hpp"

namespace troupe {

using namespace detail;

std::optional<Actor> Sequence::Who::find(const StepTurn& turn) const {
    if (is_owner && !turn.owner)
        throw Error("it names no actor; name one, or start the sequence with actor.start");
    if (is_owner) return turn.stage.find(turn.owner);
    return turn.stage.find(name.empty() ? id : turn.stage.named(name));
}

void Sequence::refuse_stage_function() {
    throw Error("it names an actor, so its function must take an Actor first, not a Stage&");
}

Sequence& Sequence::add_step(const char* name, std::shared_ptr<SequenceStep> step,
                             std::uint64_t sum) {
    step->name = name;
    steps_.push_back(std::move(step));
    checksum_ = Hasher().add(checksum_, std::string_view(name), sum).value();
    return *this;
}

Sequence& Sequence::add_group(const char* name, std::span<const Sequence> branches, int rounds) {
    if (branches.empty()) return *this;
    auto step = std::make_shared<SequenceStep>();
    for (const Sequence& branch : branches)
        step->branches.push_back(std::make_shared<const Sequence>(branch));
    step->rounds = rounds;
    return add_step(name, std::move(step), Hasher().add(branches, rounds).value());
}

Sequence& Sequence::then(const Sequence& other) {
    const auto added = other.steps_; // which may be this one's own
    steps_.insert(steps_.end(), added.begin(), added.end());
    checksum_ = Hasher().add(checksum_, other.checksum_).value();
    return *this;
}

Sequence& Sequence::together(const std::vector<Sequence>& branches) {
    return add_group("together", branches, 1);
}

Sequence& Sequence::repeat(int times, const Sequence& round) {
    if (times < 0 || times > 1'000'000)
        throw Error("repeat: from 0 to 1,000,000 times; for no end, use forever");
    return times == 0 ? *this : add_group("repeat", {&round, 1}, times);
}

Sequence& Sequence::forever(const Sequence& round) { return add_group("forever", {&round, 1}, 0); }

Sequence& Sequence::wait(int ticks) {
    if (ticks < 0) throw Error("wait: the ticks cannot be negative");
    return add("wait", [ticks](StepTurn& turn) { return turn.ticks == 0 ? ticks : 0; }, ticks);
}

Sequence& Sequence::set(const Who& who, const std::string& state_name, bool on) {
    const auto step = [who, state_name, on](StepTurn& turn) {
        if (const auto actor = who.find(turn)) actor->set(state_name, on);
    };
    return add_instant("set", step, who, state_name, on);
}

Sequence& Sequence::suspend(const Who& who) {
    const auto step = [who](StepTurn& turn) {
        if (const auto actor = who.find(turn))
            state_of(turn.stage).suspensions.suspend(actor->id().slot, turn.sequence);
    };
    return add_instant("suspend", step, who);
}

Sequence& Sequence::resume(const Who& who) {
    const auto step = [who](StepTurn& turn) {
        if (const auto actor = who.find(turn))
            state_of(turn.stage).suspensions.resume(actor->id().slot, turn.sequence);
    };
    return add_instant("resume", step, who);
}

Sequence& Sequence::follow(const Who& who) {
    const auto step = [who](StepTurn& turn) {
        if (const auto actor = who.find(turn)) turn.stage.camera().follow(actor->id());
        if (turn.skipping) turn.stage.camera().cut();
    };
    return add_instant("follow", step, who);
}

Sequence& Sequence::play(const std::string& sound, const SoundStyle& style) {
    const auto step = [sound, style](StepTurn& turn) {
        if (!turn.skipping) turn.ctx.play(sound, style);
    };
    return add_instant("play", step, sound);
}

Sequence& Sequence::play_music(const std::string& track, double fade) {
    const auto step = [track, fade](StepTurn& turn) { turn.ctx.play_music(track, fade); };
    return add_instant("play_music", step, track);
}

} // namespace troupe
