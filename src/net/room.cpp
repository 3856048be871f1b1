#include "net/room.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail::net {
namespace {

using namespace std::chrono_literals;
using Reason = Refusal::Reason;

// Rounded up, so that at 60 ticks a second each round of updates meets one tick's deadline.
constexpr Time update_interval = 16'666'667ns;
constexpr std::int64_t rounds_for_a_census = 16;
// A silent player's seat goes to nobody else for this long, and a silent room lasts as long.
constexpr Time seat_keeping = 2min;

constexpr double packet_burst = 4000;
constexpr double packet_rate = 2000;
constexpr double input_byte_rate = 32 << 10;
constexpr std::size_t max_guest_bytes = std::size_t{256} << 10;
constexpr double opener_byte_burst = 4.0 * max_message_bytes;

std::int64_t in_milliseconds(Time time) { return time / 1ms; }

} // namespace

Room::Room(const Hello& opening, RoomHost& host, Time now)
    : host_(host), opening_(opening), now_(now), next_due_(now) {}

Room::Member* Room::find(std::uint64_t key) {
    const auto found = std::ranges::find(members_, key, &Member::key);
    return found != members_.end() ? &*found : nullptr;
}

Room::Member* Room::holder_of(int seat) {
    const auto found = std::ranges::find(members_, std::optional(seat), &Member::seat);
    return found != members_.end() ? &*found : nullptr;
}

int Room::players() const {
    return static_cast<int>(std::ranges::count_if(
        members_, [&](const Member& each) { return each.seat && !is_silent(each); }));
}

int Room::spectators() const {
    return static_cast<int>(std::ranges::count_if(
        members_, [&](const Member& each) { return !each.seat && !is_silent(each); }));
}

std::size_t Room::bytes() const {
    std::size_t sum = history_.bytes().size();
    for (const Member& member : members_) sum += member.in.held_bytes();
    return sum;
}

std::optional<Refusal> Room::admit(std::uint64_t key, const Hello& hello, const Peer& from,
                                   Time now) {
    now_ = now;
    if (ending_) return ending_;
    if (Member* known = find(key)) {
        known->peer = from;
        known->heard = known->stamped = now;
        known->stamp = hello.stamp;
        return {};
    }
    if (auto refusal = check_newcomer(hello)) return refusal;
    const bool watches = hello.intent == Intent::watch;
    const std::optional<int> seat = watches ? std::nullopt : choose_seat(hello.token);
    if (watches ? !make_room_for_spectator() : !seat) return Refusal{Reason::room_full};
    if (seat) {
        if (Member* holder = holder_of(*seat)) remove(*holder, Refusal{Reason::seat_lost});
        seats_[static_cast<std::size_t>(*seat)].token = hello.token;
    }
    const bool is_opener = seat && hello.token == opening_.token;
    members_.push_back(
        {.key = key,
         .peer = from,
         .name = hello.name,
         .seat = seat,
         .is_opener = is_opener,
         .packets = {packet_burst, packet_rate, now},
         .input_bytes = {is_opener ? opener_byte_burst : max_guest_bytes, input_byte_rate, now},
         .heard = now,
         .stamp = hello.stamp,
         .stamped = now});
    return {};
}

std::optional<Refusal> Room::check_newcomer(const Hello& hello) const {
    const Identity& own = opening_.identity;
    if (hello.intent == Intent::resume) return Refusal{Reason::seat_lost};
    if (hello.intent == Intent::open && !members_.empty()) return Refusal{Reason::room_exists};
    if (hello.identity.game != own.game) return Refusal{Reason::other_game};
    if (hello.identity.engine != own.engine) return Refusal{Reason::other_engine, 0, own.engine};
    if (hello.identity.assets != own.assets) return Refusal{Reason::other_assets};
    return {};
}

// Their own, or else the lowest that is free, since a game for two reads only the first two.
std::optional<int> Room::choose_seat(std::uint64_t token) {
    const auto own = std::ranges::find(seats_, std::optional(token), &Seat::token);
    if (own != seats_.end()) return static_cast<int>(own - seats_.begin());
    for (int seat = 0; seat < opening_.seats; ++seat) {
        const Member* holder = holder_of(seat);
        if (holder == nullptr) return seat;
        const Time kept = started_ || holder->is_opener ? seat_keeping : silence_limit;
        if (now_ - holder->heard > kept) return seat;
    }
    return {};
}

bool Room::make_room_for_spectator() {
    if (std::ranges::count(members_, std::optional<int>(), &Member::seat) < max_spectators)
        return true;
    const auto gone = std::ranges::find_if(
        members_, [&](const Member& each) { return !each.seat && is_silent(each); });
    if (gone == members_.end()) return false;
    remove(*gone, Refusal{Reason::seat_lost});
    return true;
}

// Nothing acknowledges a refusal, so it goes several times.
void Room::refuse(const Member& member, const Refusal& why) {
    const std::string packet = packet_of(member.key, why);
    for (int i = 0; i < 3; ++i) host_.send(member.peer, packet);
}

void Room::remove(Member& member, const std::optional<Refusal>& why) {
    set_present(member, false);
    if (why) refuse(member, *why);
    host_.forget(member.key, why);
    members_.erase(members_.begin() + (&member - members_.data()));
}

void Room::close(const Refusal& why) {
    for (const Member& member : members_) {
        refuse(member, why);
        host_.forget(member.key, why);
    }
    members_.clear();
    ending_ = why;
}

void Room::receive(const Head& head, ByteReader in, const Peer& from, Time now) {
    now_ = now;
    Member* member = find(head.key);
    if (member == nullptr || member->peer != from) return;
    std::optional<Refusal> fault;
    if (!member->packets.take(1, now)) {
        fault = {Reason::too_fast};
    } else if (head.kind != PacketKind::goodbye) {
        try {
            fault = take_report(*member, read_report(in));
        } catch (const Error&) {
            fault = {Reason::malformed};
        }
        if (!fault) return;
    }
    const auto is = [&](Reason reason) { return fault && fault->reason == reason; };
    if (is(Reason::history_full) || (is(Reason::out_of_sync) && member->seat)) return close(*fault);
    const bool strands_guests = member->is_opener && !started_;
    remove(*member, fault);
    if (members_.empty() || strands_guests)
        close({members_.empty() ? Reason::closed : Reason::opener_left});
}

std::optional<Refusal> Room::take_report(Member& member, const Report& report) {
    const bool was_overtaken = static_cast<std::int16_t>(report.stamp - member.stamp) <= 0;
    if (!was_overtaken || is_silent(member)) {
        member.stamp = report.stamp;
        member.stamped = now_;
    }
    member.heard = now_;
    member.ping = report.ping;
    member.out.acknowledge(report.segment.received);
    if (member.in.take(report.segment)) member.horizon = std::max(member.horizon, report.horizon);
    if (!started_ || (report.horizon > 0 && report.horizon + opening_.rate > ticks()))
        set_present(member, true);

    std::string_view rest = member.in.bytes();
    const std::size_t most = member.is_opener ? max_message_bytes : max_guest_bytes;
    while (const auto record = take_record(rest, most)) {
        if (!member.input_bytes.take(static_cast<double>(record->size()), now_))
            return Refusal{Reason::too_fast};
        if (auto fault = take_message(member, Message::read(*record))) return fault;
    }
    member.in.drop(member.in.bytes().size() - rest.size());
    return {};
}

std::optional<Refusal> Room::take_message(Member& member, const Message& message) {
    using Kind = Message::Kind;
    if (message.kind == Kind::checksums) {
        if (message.tick + std::ssize(message.bytes) / 4 > ticks())
            return Refusal{Reason::malformed};
        const auto tick = checksums_.compare(message, member.seat.has_value());
        if (!tick) return {};
        return Refusal{Reason::out_of_sync, static_cast<std::uint64_t>(*tick)};
    }
    const bool is_input = message.kind == Kind::input || message.kind == Kind::press;
    if (!member.seat || !(is_input ? started_.has_value() : member.is_opener))
        return Refusal{Reason::malformed};
    if (history_.bytes().size() + message.bytes.size() > max_history_bytes)
        return Refusal{Reason::history_full};

    if (is_input) {
        set_present(member, true);
        const bool is_press = message.kind == Kind::press;
        SeatOrder& order = seats_[static_cast<std::size_t>(*member.seat)].order;
        history_.add({is_press ? Entry::Kind::press : Entry::Kind::input, *member.seat,
                      order.place(message.tick, ticks(), is_press), message.bytes});
    } else if (message.kind == Kind::start) {
        is_told_to_start_ = true;
    } else if (!setup_end_) {
        history_.add({Entry::Kind::setup, *member.seat, 0, message.bytes});
        setup_end_ = history_.bytes().size();
    }
    return {};
}

// Once the room has started, each coming and going has a tick to itself, so the game sees them all.
void Room::set_present(Member& member, bool is_present) {
    if (is_present) member.kept_up = now_;
    if (!member.seat || std::exchange(member.is_present, is_present) == is_present) return;
    SeatOrder& order = seats_[static_cast<std::size_t>(*member.seat)].order;
    Entry entry{is_present ? Entry::Kind::returned : Entry::Kind::left, *member.seat,
                order.place(0, ticks(), started_.has_value())};
    if (!std::exchange(member.was_seated, true)) {
        entry.kind = member.is_opener ? Entry::Kind::opener_seated : Entry::Kind::seated;
        entry.bytes = member.name;
    }
    history_.add(entry);
}

void Room::advance(Time now) {
    if (ending_ || now < next_due_) return;
    now_ = now;
    next_due_ += update_interval * ((now - next_due_) / update_interval + 1);
    const auto is_gone = [&](const Member& each) { return now - each.heard > seat_keeping; };
    if (std::ranges::all_of(members_, is_gone)) return close({Reason::closed});
    const auto is_lost_opener = [&](const Member& each) { return each.is_opener && is_gone(each); };
    if (!started_ && std::ranges::any_of(members_, is_lost_opener))
        return close({Reason::opener_left});
    if (history_.bytes().size() > max_history_bytes) return close({Reason::history_full});
    for (Member& member : members_) {
        if (member.kept_up && now - *member.kept_up > silence_limit) set_present(member, false);
    }
    started_ ? confirm_ticks() : start_if_ready();

    const std::string census = rounds_++ % rounds_for_a_census == 0 ? take_census() : "";
    for (Member& member : members_) {
        if (!is_silent(member)) send_update(member, census);
    }
}

// A machine makes its game before it acknowledges the setup, so nobody begins by catching up.
void Room::start_if_ready() {
    if (!setup_end_) return;
    int ready = 0;
    int loading = 0;
    for (const Member& member : members_) {
        if (member.is_present) ++(member.out.acknowledged() >= *setup_end_ ? ready : loading);
    }
    const bool is_full = opening_.players > 0 && ready >= opening_.players;
    if (is_full || (is_told_to_start_ && loading == 0)) started_ = next_due_ - update_interval;
}

// A tick is confirmed when all have given their input, or at its deadline.
void Room::confirm_ticks() {
    const auto ticks_begun_by = [&](Time time) -> std::int64_t {
        const Time played = time - started_.value_or(time) - lead_in;
        return played < 0ns ? 0 : played / 1us * opening_.rate / 1'000'000 + 1;
    };
    std::int64_t given = ticks_begun_by(now_ + input_grace);
    for (const Member& member : members_) {
        if (member.is_present) given = std::min(given, member.horizon);
    }
    const std::int64_t overdue = ticks_begun_by(now_ - input_grace);
    const auto is_present = [](const Member& each) { return each.is_present; };
    history_.confirm(std::ranges::any_of(members_, is_present) ? std::max(given, overdue)
                                                               : overdue);
}

std::string Room::take_census() const {
    std::string census(static_cast<std::size_t>(2 + opening_.seats), '\0');
    census[0] = static_cast<char>(spectators());
    census[1] = static_cast<char>(opening_.players);
    for (const Member& member : members_) {
        if (!member.seat) continue;
        census[2 + static_cast<std::size_t>(*member.seat)] =
            static_cast<char>(std::min((member.ping + ping_unit / 2) / ping_unit, 255));
    }
    return census;
}

void Room::send_update(Member& member, std::string_view census) {
    Update update{.stamp = member.stamp,
                  .held = static_cast<int>(std::min<std::int64_t>(
                      in_milliseconds(now_ - member.stamped), in_milliseconds(1min))),
                  .seat = member.seat,
                  .is_opener = member.is_opener,
                  .confirmed = ticks(),
                  .census = census};
    if (started_) update.clock = in_milliseconds(now_ - *started_);
    const std::string_view waiting =
        history_.bytes().substr(static_cast<std::size_t>(member.out.acknowledged()));
    for (const Segment& segment : member.out.next_segments(waiting)) {
        update.segment = segment;
        update.segment.received = member.in.received();
        write_packet(packet_, member.key, update);
        host_.send(member.peer, packet_.bytes);
    }
}

} // namespace troupe::detail::net
