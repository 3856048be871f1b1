#include "net/protocol.hpp"

#include "text/graphemes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail::net {
namespace {

// Each is far past real use, and leaves sums of them no way to overflow.
constexpr std::uint64_t max_clock = std::uint64_t{1} << 32;
constexpr std::uint64_t max_offset = std::uint64_t{1} << 40;
constexpr int max_milliseconds = 60'000;

ByteWriter begin_packet(PacketKind kind, std::uint64_t key, std::string buffer = {}) {
    ByteWriter out{std::move(buffer)};
    out.bytes.assign(1, static_cast<char>(kind));
    out.fixed(key);
    return out;
}

int read_between(ByteReader& in, int least, int most) {
    const int value = static_cast<int>(in.count(static_cast<std::uint64_t>(most)));
    if (value < least) throw Error("is damaged: a number is out of range");
    return value;
}

std::string read_name(ByteReader& in) {
    const std::string_view text = in.text();
    if (text.size() > max_name_bytes) throw Error("has a name that is too long");
    return clean_name(text);
}

void write_number(ByteWriter& out, std::int64_t value) {
    out.count(static_cast<std::uint64_t>(value));
}

std::int64_t read_tick(ByteReader& in) { return static_cast<std::int64_t>(in.count(max_tick)); }

void write_segment(ByteWriter& out, const Segment& segment) {
    out.count(segment.received);
    out.count(segment.offset * 2 + (segment.following > 0 ? 1 : 0));
    if (segment.following > 0) out.count(segment.following);
    out.bytes += segment.bytes;
}

Segment read_segment(ByteReader& in) {
    const std::uint64_t received = in.count(max_offset);
    const std::uint64_t place = in.count(max_offset * 2 + 1);
    const std::uint64_t following = place % 2 == 1 ? in.count(max_offset) : 0;
    return {received, place / 2, following, in.take(in.rest().size())};
}

} // namespace

std::string Refusal::words() const {
    switch (reason) {
    case Reason::other_protocol: return "the relay is for another version of Troupe";
    case Reason::other_game: return "that room is for another game, or another version of it";
    case Reason::other_engine:
        return "that room's game has another engine version: Troupe " + detail;
    case Reason::other_assets: return "that room's copy of the game has other assets";
    case Reason::no_such_room: return "there is no such room";
    case Reason::room_exists: return "there is a room of that name already";
    case Reason::room_full: return "the room is full";
    case Reason::relay_full: return "the relay is full";
    case Reason::too_many_rooms: return "too many rooms are open from this address";
    case Reason::too_many_sockets: return "too many pages are connected from this address";
    case Reason::too_fast: return "this machine sent more than the relay allows";
    case Reason::malformed: return "the room could not understand this machine";
    case Reason::history_full: return "the game has gone on for longer than a room can hold";
    case Reason::seat_lost: return "this machine was away, and has lost its place in the room";
    case Reason::opener_left: return "whoever opened the room has left";
    case Reason::out_of_sync:
        return fmt::format("the machines are out of sync: their games first differ in tick {}",
                           number);
    default: return "the room has closed";
    }
}

std::string clean_name(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::string name = clean_line(text, max_name_bytes);
    name.erase(name.find_last_not_of(' ') + 1);
    return name.erase(0, name.find_first_not_of(' '));
}

Head read_head(ByteReader& in) { return {static_cast<PacketKind>(in.fixed(1)), in.fixed()}; }

std::string packet_of(std::uint64_t key, const Hello& hello) {
    ByteWriter out = begin_packet(PacketKind::hello, key);
    out.count(hello.version);
    out.fixed(hello.cookie);
    out.fixed(hello.stamp, 2);
    out.text(hello.room);
    out.count(static_cast<std::uint64_t>(hello.intent));
    out.fixed(hello.token);
    out.text(hello.name);
    out.fixed(hello.identity.game);
    out.text(hello.identity.engine);
    out.fixed(hello.identity.assets);
    for (const int number : {hello.rate, hello.seats, hello.players}) write_number(out, number);
    out.bytes.append(min_hello_bytes - std::min(out.bytes.size(), min_hello_bytes), '\0');
    return out.bytes;
}

Hello read_hello(ByteReader& in) {
    Hello hello{in.count()};
    if (hello.version != protocol_version) return hello;
    hello.cookie = in.fixed();
    hello.stamp = static_cast<std::uint16_t>(in.fixed(2));
    hello.room = read_name(in);
    if (hello.room.empty()) throw Error("names no room");
    hello.intent = static_cast<Intent>(in.count(static_cast<std::uint64_t>(Intent::resume)));
    hello.token = in.fixed();
    hello.name = read_name(in);
    hello.identity = {in.fixed(), read_name(in), in.fixed()};
    hello.rate = read_between(in, 1, max_rate);
    hello.seats = read_between(in, 1, max_seats);
    hello.players = read_between(in, 0, hello.seats);
    return hello;
}

std::string challenge_packet(std::uint64_t key, std::uint64_t cookie) {
    ByteWriter out = begin_packet(PacketKind::challenge, key);
    out.fixed(cookie);
    return std::move(out.bytes);
}

std::uint64_t read_challenge(ByteReader& in) { return in.fixed(); }

std::string packet_of(std::uint64_t key, const Refusal& refusal) {
    ByteWriter out = begin_packet(PacketKind::refusal, key);
    out.fixed(static_cast<std::uint64_t>(refusal.reason), 1);
    out.count(refusal.number);
    out.text(refusal.detail);
    return std::move(out.bytes);
}

Refusal read_refusal(ByteReader& in) {
    return {static_cast<Refusal::Reason>(in.fixed(1)), in.count(), read_name(in)};
}

std::string goodbye_packet(std::uint64_t key) {
    return begin_packet(PacketKind::goodbye, key).bytes;
}

void write_packet(ByteWriter& out, std::uint64_t key, const Report& report) {
    out = begin_packet(PacketKind::report, key, std::move(out.bytes));
    out.fixed(report.stamp, 2);
    write_number(out, std::min(report.ping, max_milliseconds));
    write_number(out, report.horizon);
    write_segment(out, report.segment);
}

Report read_report(ByteReader& in) {
    return {static_cast<std::uint16_t>(in.fixed(2)), read_between(in, 0, max_milliseconds),
            read_tick(in), read_segment(in)};
}

void write_packet(ByteWriter& out, std::uint64_t key, const Update& update) {
    out = begin_packet(PacketKind::update, key, std::move(out.bytes));
    out.fixed(update.stamp, 2);
    write_number(out, std::min(update.held, max_milliseconds));
    write_number(out, (update.seat.value_or(-1) + 1) * 4 + (update.is_opener ? 2 : 0) +
                          (update.census.empty() ? 0 : 1));
    write_number(out, update.clock.value_or(-1) + 1);
    write_number(out, update.confirmed);
    if (!update.census.empty()) out.text(update.census);
    write_segment(out, update.segment);
}

Update read_update(ByteReader& in) {
    Update update{static_cast<std::uint16_t>(in.fixed(2)), read_between(in, 0, max_milliseconds)};
    const int role = read_between(in, 0, max_seats * 4 + 3);
    if (role >= 4) update.seat = role / 4 - 1;
    update.is_opener = (role & 2) != 0;
    if (const std::uint64_t clock = in.count(max_clock))
        update.clock = static_cast<std::int64_t>(clock - 1);
    update.confirmed = read_tick(in);
    if ((role & 1) != 0) update.census = in.text();
    update.segment = read_segment(in);
    return update;
}

} // namespace troupe::detail::net
