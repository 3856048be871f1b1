#pragma once

#include "core/bytes.hpp"

#include <chrono>
#include <optional>

// What machines and rooms say to each other. docs/protocol.md has the bytes. Each `read_` function
// takes what follows a packet's head, and throws an Error for anything that is not well formed.
namespace troupe::detail::net {

using Time = std::chrono::nanoseconds;

inline constexpr std::uint64_t protocol_version = 1;
inline constexpr std::uint16_t default_port = 7777;

/// Fits any path without being split.
inline constexpr std::size_t max_packet_bytes = 1200;
/// A hello is padded to this, and no answer to one is longer.
inline constexpr std::size_t min_hello_bytes = 256;
/// Of a player's name, a room's and an engine's version.
inline constexpr std::size_t max_name_bytes = 64;
/// Of what a run starts from, or one slot.
inline constexpr std::size_t max_message_bytes = std::size_t{8} << 20;
inline constexpr std::size_t max_history_bytes = std::size_t{64} << 20;
inline constexpr int max_seats = 8;
inline constexpr int max_spectators = 32;
inline constexpr int max_rate = 1000;
inline constexpr std::uint64_t max_tick = 1'000'000'000;
/// No input is for a tick further than this past the confirmed ones.
inline constexpr std::int64_t max_ticks_ahead = 1024;

/// From a room's start to its first tick, so that all hear of it in time.
inline constexpr Time lead_in = std::chrono::milliseconds(400);
/// A room waits this long after a tick's time for its inputs.
inline constexpr Time input_grace = std::chrono::milliseconds(50);
/// Whoever is silent for this long has left, until they are heard again.
inline constexpr Time silence_limit = std::chrono::seconds(3);

enum class PacketKind : std::uint8_t {
    // The first three are the same in every version.
    hello = 'H',
    challenge = 'C',
    refusal = 'R',
    report = 'u',
    update = 'd',
    goodbye = 'b',
};

/// How every packet begins.
struct Head {
    PacketKind kind = PacketKind::hello;
    /// A machine's random number for one connection, which nobody off the path can know.
    std::uint64_t key = 0;
};

/// Machines can play together only if these are equal.
struct Identity {
    /// A digest of the game's id, rate and actions.
    std::uint64_t game = 0;
    std::string engine{};
    std::uint64_t assets = 0;

    bool operator==(const Identity&) const = default;
};

enum class Intent : std::uint8_t {
    join_or_open,
    open,
    join,
    watch,
    /// The room has answered this key before, perhaps at another address.
    resume,
};

/// Asks for a place in a room. It is repeated until an update or a refusal comes.
struct Hello {
    /// If it is not `protocol_version`, nothing after it has been read.
    std::uint64_t version = protocol_version;
    /// That of the last challenge.
    std::uint64_t cookie = 0;
    /// As in a report.
    std::uint16_t stamp = 0;
    std::string room{};
    Intent intent = Intent::join_or_open;
    /// Whoever shows the same one later gets the seat back.
    std::uint64_t token = 0;
    std::string name{};
    Identity identity{};

    // These count only if it opens the room.
    int rate = 60;
    int seats = max_seats;
    /// It starts when so many have come. With 0, when its opener says.
    int players = 2;
};

/// Why a machine is turned away, or its room has ended.
struct Refusal {
    // New ones go at the end.
    enum class Reason : std::uint8_t {
        other_protocol,
        other_game,
        /// The detail is the room's.
        other_engine,
        other_assets,
        no_such_room,
        room_exists,
        room_full,
        relay_full,
        too_many_rooms,
        too_fast,
        malformed,
        history_full,
        seat_lost,
        opener_left,
        /// The number is the first tick that differs.
        out_of_sync,
        closed,
        too_many_sockets,
    };
    static constexpr std::size_t reasons = static_cast<std::size_t>(Reason::too_many_sockets) + 1;

    Reason reason = Reason::closed;
    std::uint64_t number = 0;
    std::string detail{};

    /// A sentence for the player, without a capital or a full stop.
    std::string words() const;
};

/// A piece of the sender's stream, and how much it has of the other side's.
struct Segment {
    std::uint64_t received = 0;
    std::uint64_t offset = 0;
    /// How many more the stream has after these.
    std::uint64_t following = 0;
    std::string_view bytes{};
};

/// From a machine. Its stream is of `Message`s.
struct Report {
    /// The low bits of its clock, in milliseconds.
    std::uint16_t stamp = 0;
    int ping = 0;
    /// The stream so far has all of its input before this tick.
    std::int64_t horizon = 0;
    Segment segment{};
};

/// From a room. Its stream is its history.
struct Update {
    /// The newest stamp that it has had, and for how many milliseconds.
    std::uint16_t stamp = 0;
    int held = 0;
    /// None for a spectator.
    std::optional<int> seat{};
    bool is_opener = false;
    /// Milliseconds since it started, if it has.
    std::optional<std::int64_t> clock{};
    /// The history so far has all input before this tick.
    std::int64_t confirmed = 0;
    /// Empty in most. Else a byte for the number of spectators, one for how many players start it,
    /// and one for each seat's ping in units of `ping_unit` milliseconds.
    std::string_view census{};
    Segment segment{};
};

inline constexpr int ping_unit = 4;

Head read_head(ByteReader& in);
/// Its names are one line of UTF-8 each, and the room's is not empty.
Hello read_hello(ByteReader& in);
std::uint64_t read_challenge(ByteReader& in);
Refusal read_refusal(ByteReader& in);
Report read_report(ByteReader& in);
Update read_update(ByteReader& in);

std::string packet_of(std::uint64_t key, const Hello& hello);
std::string challenge_packet(std::uint64_t key, std::uint64_t cookie);
std::string packet_of(std::uint64_t key, const Refusal& refusal);
std::string goodbye_packet(std::uint64_t key);
/// These two reuse the writer's buffer.
void write_packet(ByteWriter& out, std::uint64_t key, const Report& report);
void write_packet(ByteWriter& out, std::uint64_t key, const Update& update);

/// One line of UTF-8 within `max_name_bytes`, with no space at either end.
std::string clean_name(std::string_view text);

} // namespace troupe::detail::net
