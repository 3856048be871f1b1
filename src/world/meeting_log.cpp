#include "world/meeting_log.hpp"

#include <tuple>
#include <utility>

namespace troupe::detail {
namespace {

struct Meeting {
    std::uint32_t time = 0;
    Distance order = 0; // among those of that time
    BodyId other;
};

Distance separation(const Box& a, const Box& b) {
    return std::max({up.gap(a, b), down.gap(a, b), Way{0, -1}.gap(a, b), Way{0, 1}.gap(a, b)});
}

std::vector<BodyId> first_of_each(std::vector<Meeting>& meetings) {
    std::ranges::sort(meetings, {},
                      [](const Meeting& m) { return std::tuple(m.other.slot, m.time, m.order); });
    meetings.erase(std::ranges::unique(meetings, {}, &Meeting::other).begin(), meetings.end());
    std::ranges::sort(meetings, {},
                      [](const Meeting& m) { return std::tuple(m.time, m.order, m.other.slot); });
    std::vector<BodyId> ids;
    ids.reserve(meetings.size());
    for (const Meeting& meeting : meetings) ids.push_back(meeting.other);
    return ids;
}

} // namespace

void MeetingLog::clear() {
    reach.clear();
    stays_.clear();
    presses_.clear();
}

void MeetingLog::begin_record(Bodies& bodies, Slot slot) {
    if (latest_.size() <= slot) latest_.resize(bodies.count());
    latest_[slot] = {};
    bodies.status[slot].step.logged = true;
    add_stay(bodies, slot, bodies.place[slot].box, bodies.place[slot].box);
}

void MeetingLog::add_stay(const Bodies& bodies, Slot slot, const Box& swept, const Box& box) {
    const std::uint32_t earlier = std::exchange(latest_[slot].stay, count());
    if (earlier != none) stays_[earlier].later = count();
    reach.push_back(swept);
    stays_.emplace_back(box, BodyId{slot, bodies.status[slot].generation}, bodies.filter(slot).tags,
                        earlier);
}

void MeetingLog::press(const Bodies& bodies, Slot slot, Slot other) {
    const auto number = static_cast<std::uint32_t>(presses_.size());
    presses_.push_back({{other, bodies.status[other].generation},
                        count(),
                        std::exchange(latest_[slot].press, number)});
}

std::vector<BodyId> MeetingLog::met_by(Slot slot, Tags tags, BodyIndex& index,
                                       BodyIndex& effort) const {
    std::vector<Meeting> meetings;
    for (auto at = latest_[slot].press; at != none; at = presses_[at].earlier) {
        const Press& press = presses_[at];
        // Before whatever the next move meets.
        if (stays_[latest_[press.other.slot].stay].tags.any(tags))
            meetings.push_back({press.time, Distance{at} - std::ssize(presses_), press.other});
    }
    for (auto own = latest_[slot].stay; own != none; own = stays_[own].earlier) {
        const auto compare = [&](std::uint32_t theirs) {
            effort.spend(1);
            const Stay& other = stays_[theirs];
            if (other.body.slot == slot || !other.tags.any(tags)) return;
            // The later one must sweep over the earlier one before that has moved on.
            const auto [first, second] = std::minmax(own, theirs);
            if (stays_[first].later < second || !overlap(stays_[first].box, reach[second])) return;
            const std::uint32_t from = stays_[second].earlier;
            if (from != none && overlap(stays_[from].box, stays_[first].box)) return; // met before
            // A slide meets the nearest first, and a jump meets all at once.
            const bool slid = from != none && contains(reach[second], stays_[from].box);
            const Distance way = slid ? separation(stays_[from].box, stays_[first].box) : 0;
            meetings.push_back(
                {second < first_move_ ? 0 : second, std::max<Distance>(way, 0), other.body});
        };
        index.search(
            *this, reach[own], [&](const BodyIndex::Node& node) { return node.tags.any(tags); },
            compare);
    }
    return first_of_each(meetings);
}

} // namespace troupe::detail
