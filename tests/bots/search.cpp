#include "bots/search.hpp"

#include "app/session.hpp"

#include <troupe/formats/file_loader.hpp>

#include <queue>
#include <set>

namespace troupe::bots {
namespace {

constexpr std::size_t most_moments = 20'000;

struct Moment {
    detail::Session session;
    Move move{}; // that led here
    std::shared_ptr<const Moment> before{};
};

/// Only the moment before it is kept, since most are never tried.
struct Candidate {
    double score = 0;
    std::size_t order = 0;
    std::shared_ptr<const Moment> from;
    Move move;

    bool operator<(const Candidate& other) const {
        return std::pair(score, order) < std::pair(other.score, other.order);
    }
};

std::shared_ptr<Moment> after(const std::shared_ptr<const Moment>& from, const Move& move) {
    auto next = std::make_shared<Moment>(Moment{from->session, move, from});
    const auto bits = [&](const Move& each) {
        Actions all;
        for (const std::string& name : each.actions)
            all |= next->session.context().controls().action(name);
        return all;
    };
    const Actions was = bits(from->move);
    const Actions now = bits(move);
    InputFrame input{.players = {{.held = now, .pressed = now & ~was, .released = was & ~now}}};
    if (!move.line.empty()) {
        input.players[0].typing.add(move.line);
        input.players[0].typing.add(EditKey::enter);
    }
    for (int tick = 0; tick < move.ticks; ++tick, input.settle()) next->session.tick({input});
    return next;
}

Verdict judge(const Bot& bot, Moment& moment) {
    return bot.judge(bot.scenes(moment.session.game()), moment.session.context());
}

std::string input_up_to(const Moment& end) {
    std::string text;
    for (const Moment* at = &end; at->before; at = at->before.get()) {
        const auto changes = [&](const Move& in, const Move& not_in, const char* word) {
            for (const std::string& action : in.actions) {
                if (std::ranges::count(not_in.actions, action) > 0) continue;
                text.insert(0, fmt::format("{} {} {}\n", at->before->session.context().tick(),
                                           action, word));
            }
        };
        if (!at->move.line.empty()) {
            text.insert(0, fmt::format("{0} type {1}\n{0} edit enter\n",
                                       at->before->session.context().tick(), at->move.line));
        }
        changes(at->move, at->before->move, "down");
        changes(at->before->move, at->move, "up");
    }
    return text;
}

} // namespace

std::string play(const Bot& bot, const std::string& assets) {
    std::shared_ptr<const Moment> start = std::make_shared<Moment>(
        Moment{{bot.settings, std::make_shared<Assets>(file_loader(assets)), bot.make}});
    start = after(after(start, {{}, 50}), {{"start"}, 4});

    std::priority_queue<Candidate> open;
    open.push({.from = start, .move = {{}, 36}});
    std::set<std::uint64_t> seen;
    for (std::size_t tried = 0; !open.empty() && tried < most_moments; ++tried) {
        const std::shared_ptr<Moment> here = after(open.top().from, open.top().move);
        open.pop();
        const Verdict verdict = judge(bot, *here);
        if (verdict.won) {
            // A run ends a second after its last line.
            return fmt::format("# {}\n{}{} back up\n", bot.feat, input_up_to(*here),
                               here->session.context().tick());
        }
        for (const Move& move : verdict.moves) {
            const Verdict next = judge(bot, *after(here, move));
            if (next.won || (!next.moves.empty() && seen.insert(next.place).second))
                open.push({next.won ? 1e99 : next.score, seen.size(), here, move});
        }
    }
    throw Error("the bot found no way to win");
}

} // namespace troupe::bots
