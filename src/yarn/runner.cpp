#include <troupe/yarn/runner.hpp>

#include "core/errors.hpp"
#include "yarn/datum.hpp"
#include "yarn/evaluator.hpp"
#include "yarn/memory.hpp"
#include "yarn/relocate.hpp"

#include <troupe/core/names.hpp>
#include <troupe/stage/stage.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe {

using yarn::Action;

/// Carries out instructions, within one call of a runner's.
class YarnRunner::Run {
public:
    Run(YarnRunner& runner, Context& ctx)
        : runner_(runner), ctx_(ctx), program_(*runner.script_->program_),
          bindings_(runner.bindings_.table()), evaluator_(ctx, program_, bindings_, runner.work_) {}

    /// Until there is something to show or to wait for, or it ends.
    void from(yarn::Index start, const detail::CallGuard::Call& call) {
        runner_.begun_ = true;
        runner_.shown_ = nullptr;
        try {
            for (yarn::Index at = start; at != yarn::none && !call.owner_destroyed();
                 at = step(program_.code[at])) {
                runner_.at_ = at;
                place_ = program_.code[at].place;
                evaluator_.count_work();
            }
        } catch (const Error& error) {
            throw Error(program_.where(place_) + ": " + error.what());
        }
    }

private:
    /// Gives the next instruction, or `none` to rest at this one.
    yarn::Index step(const yarn::Instruction& now) {
        const yarn::Index next = runner_.at_ + 1;
        switch (now.action) {
        case Action::say: return say(program_.lines[now.operand]);
        case Action::offer: return offer(program_.options[now.operand]);
        case Action::command: return command(program_.commands[now.operand]) ? yarn::none : next;
        case Action::set:
            write_variable(ctx_.saves(), program_.variables[now.operand],
                           evaluator_.value(now.value));
            return next;
        case Action::evaluate: evaluator_.value(now.value); return next;
        case Action::test:
            if (!evaluator_.holds({now.value, now.operand})) return now.target;
            mark_used(ctx_.saves(), program_, now.operand);
            return next;
        case Action::go: return now.target;
        case Action::jump:
        case Action::detour: return enter(now);
        case Action::leave:
            if (runner_.detours_.empty()) break;
            leave(runner_.at_);
            return pop_detour() + 1;
        case Action::stop: break;
        }
        leave_all();
        runner_.state_ = State::done;
        return yarn::none;
    }

    yarn::Index show(State state, std::vector<YarnLine> lines) {
        runner_.shown_ = std::make_shared<const std::vector<YarnLine>>(std::move(lines));
        runner_.state_ = state;
        ++runner_.turn_;
        return yarn::none;
    }

    yarn::Index say(const yarn::Line& line) {
        std::vector<YarnLine> lines;
        lines.push_back(evaluator_.line(line));
        lines.back().place = program_.where(line.place);
        runner_.work_ = 0;
        return show(State::line, std::move(lines));
    }

    yarn::Index offer(const std::vector<yarn::Option>& options) {
        std::vector<YarnLine> lines;
        for (const yarn::Option& option : options) {
            place_ = program_.lines[option.line].place;
            lines.push_back(evaluator_.option(option));
            lines.back().place = program_.where(place_);
        }
        if (std::ranges::any_of(lines, &YarnLine::available)) runner_.work_ = 0;
        return show(State::options, std::move(lines));
    }

    /// Gives whether there is now something to wait for.
    bool command(const yarn::Command& source) {
        const YarnCommand command = evaluator_.command(source);
        if (command.words.front() == "wait" && !bindings_.commands.contains("wait")) {
            runner_.ticks_left_ = ticks_of(command);
        } else {
            const Sequence sequence = bindings_.call(ctx_, command);
            if (sequence.steps().empty()) return false;
            if (bindings_.stage == nullptr) {
                throw Error(quote(command.words.front()) +
                            " gives a Sequence, so YarnBindings::stage must say where it runs");
            }
            runner_.sequence_ = bindings_.stage(ctx_).start(sequence);
        }
        runner_.state_ = State::waiting;
        runner_.work_ = 0;
        return true;
    }

    int ticks_of(const YarnCommand& wait) const {
        const auto seconds =
            wait.words.size() == 2 ? yarn::read_number(wait.words[1]) : std::nullopt;
        if (!seconds || *seconds < 0 || *seconds > 86'400)
            throw Error("wait takes seconds, up to a day's, as in <<wait 0.5>>");
        return static_cast<int>(std::lround(*seconds * ctx_.rate()));
    }

    yarn::Index enter(const yarn::Instruction& now) {
        const yarn::Node& node = now.operand != yarn::none
                                     ? program_.nodes[now.operand]
                                     : program_.node(yarn::text_of(evaluator_.value(now.value)));
        if (now.action == Action::jump) {
            leave_all();
        } else if (runner_.detours_.size() < yarn::max_detours) {
            runner_.detours_.push_back(runner_.at_);
        } else {
            throw Error("detours pass the limit of 10,000 levels; does it loop for ever?");
        }
        return node.begin;
    }

    yarn::Index pop_detour() {
        const yarn::Index detour = runner_.detours_.back();
        runner_.detours_.pop_back();
        return detour;
    }
    void leave(yarn::Index at) {
        const yarn::Node& node = program_.nodes[program_.code[at].node];
        evaluator_.count_work(64 + node.title.size());
        count_visit(ctx_.saves(), program_, node);
    }
    void leave_all() {
        leave(runner_.at_);
        while (!runner_.detours_.empty()) leave(pop_detour());
    }

    YarnRunner& runner_;
    Context& ctx_;
    const yarn::Program& program_;
    const yarn::BindingTable& bindings_;
    yarn::Evaluator evaluator_;
    yarn::Place place_;
};

bool YarnLine::has_tag(std::string_view tag) const { return std::ranges::count(tags, tag) > 0; }

std::string_view YarnLine::tag(std::string_view key) const {
    for (const std::string_view each : tags) {
        if (each.starts_with(key) && each.substr(key.size()).starts_with(':'))
            return each.substr(key.size() + 1);
    }
    return {};
}

YarnRunner::YarnRunner(Context& ctx, const std::string& script, std::string_view node,
                       YarnBindings bindings)
    : YarnRunner(YarnScript(ctx.assets(), script), node, std::move(bindings)) {}

YarnRunner::YarnRunner(YarnScript script, std::string_view node, YarnBindings bindings)
    : script_(std::move(script)), bindings_(std::move(bindings)), state_(State::waiting),
      at_(at_place(one_line(script_->name()),
                   [&] { return script_->program_->node(node).begin; })) {}

void YarnRunner::tick(Context& ctx) {
    if (!done() && assets_version_ != ctx.assets().version() && reload(ctx))
        return run_from(ctx, at_);
    if (state_ != State::waiting) return;
    ticks_left_ = std::max(ticks_left_ - 1, 0);
    if (ticks_left_ > 0) return;
    if (sequence_ && awaited_stage(ctx)->is_running(*sequence_)) return;
    sequence_.reset();
    run_from(ctx, begun_ ? at_ + 1 : at_);
}

void YarnRunner::advance(Context& ctx) {
    if (state_ != State::line && state_ != State::options) return;
    run_from(ctx, state_ == State::line ? at_ + 1 : script_->program_->code[at_].target);
}

void YarnRunner::choose(Context& ctx, int option) {
    const auto index = static_cast<std::size_t>(option);
    if (index >= options().size() || !options()[index].available)
        throw Error(fmt::format("YarnRunner::choose: option {} is not available", option));
    const yarn::Program& program = *script_->program_;
    const yarn::Option& chosen = program.options[program.code[at_].operand][index];
    mark_used(ctx.saves(), program, chosen.condition.once);
    run_from(ctx, chosen.target);
}

// It runs a copy, since the game's code may do anything to this one. A fault leaves it done.
void YarnRunner::run_from(Context& ctx, std::uint32_t start) {
    YarnRunner copy = *this;
    state_ = State::done;
    const detail::CallGuard::Call call(*guard_.calls);
    Run(copy, ctx).from(start, call);
    if (!call.owner_destroyed()) *this = std::move(copy);
}

// Gives whether it has a line or options to show afresh. If its place has gone, it begins the node
// again.
bool YarnRunner::reload(Context& ctx) {
    assets_version_ = ctx.assets().version();
    if (!script_->is_asset_) return false;
    const YarnScript old = std::exchange(*script_, YarnScript(ctx.assets(), script_->name()));
    const yarn::Program& older = *old.program_;
    const yarn::Program& newer = *script_->program_;
    if (older.fingerprint == newer.fingerprint) return false;

    for (yarn::Index& detour : detours_) detour = relocate(older, detour, newer);
    std::erase(detours_, yarn::none);
    const std::string& title = older.nodes[older.code[at_].node].title;
    at_ = begun_ ? relocate(older, at_, newer) : yarn::none;
    if (at_ != yarn::none) return state_ != State::waiting;
    begun_ = false;
    shown_ = nullptr;
    state_ = script_->has_node(title) ? State::waiting : State::done;
    at_ = done() ? 0 : newer.node(title).begin;
    return false;
}

const YarnLine& YarnRunner::line() const {
    static const YarnLine no_line;
    return state_ == State::line && shown_ ? shown_->front() : no_line;
}

std::span<const YarnLine> YarnRunner::options() const {
    return state_ == State::options && shown_ ? *shown_ : std::span<const YarnLine>();
}

std::string_view YarnRunner::node() const {
    if (done()) return {};
    const yarn::Program& program = *script_->program_;
    return program.nodes[program.code[at_].node].title;
}

Stage* YarnRunner::awaited_stage(Context& ctx) const {
    const auto stage = bindings_.table().stage;
    return stage != nullptr && sequence_ && !done() ? &stage(ctx) : nullptr;
}

} // namespace troupe
