#pragma once

#include <troupe/context/plain_value.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A room that is to be made.
struct RoomDef {
    /// It starts by itself when so many have come. With 0, only `Online::start` starts it.
    int players = 0;
    /// Of `Settings::flags`, for every machine's `ctx.flag`: the mode or the level.
    FlagValues flags{};
};

/// Someone who has a seat.
struct RoomMember {
    int player = 0;
    /// Anyone's own choice: one line of text, and never markup.
    std::string name{};
    /// Their round trip to the room, in milliseconds.
    int ping = 0;
};

/// How this machine stands with its room.
struct OnlineStatus {
    enum class Phase : std::uint8_t {
        offline,
        connecting,
        /// In a room that has not started.
        waiting,
        /// Playing through what has happened so far.
        catching_up,
        playing,
    };

    Phase phase = Phase::offline;
    /// Why it last went offline, as a sentence for the player. Empty if they chose to.
    std::string fault{};
    /// What others give to `join`, and a web address that does so, if there is one.
    std::string code{};
    std::string link{};
    /// With `--host`, the code is this machine's address. These are its others, on other networks.
    std::vector<std::string> other_codes{};
    /// Those who are there now, by seat.
    std::vector<RoomMember> members{};
    /// The room starts when it has so many. 0 if its opener starts it, and until it has said.
    int players_wanted = 0;
    int spectators = 0;
    /// This machine's seat. None for a spectator.
    std::optional<int> player{};
    /// The run is from this machine's seed and saves, and it may `start`.
    bool is_opener = false;
    /// Of catching up, from 0 to 1.
    double progress = 0;

    /// Milliseconds to the room and back.
    int ping = 0;
    /// Ticks from a press until it acts.
    int delay = 0;
    /// So far: the corrections, the ticks that were played again for them, and the ticks that could
    /// not be played on time because the room was not heard.
    std::int64_t rollbacks = 0;
    std::int64_t replayed = 0;
    std::int64_t stalls = 0;
};

/// What a local scene can do about playing online, as `Lobby` does. No call waits or throws for
/// the network's sake: `status` tells what comes of it.
///
/// When a room starts, the local scenes close and the game begins anew on every machine, with
/// `ctx.is_online()`. When this machine leaves, it begins anew offline.
class Online {
public:
    virtual ~Online() = default;

    virtual const OnlineStatus& status() const = 0;

    // These three do nothing unless it is offline, which it is in the frame after `leave`.

    /// On one of `Settings::relays`, under a new code.
    virtual void make_room(const RoomDef& def) = 0;
    /// Takes a code as a person would type it, a link, or `ADDRESS:PORT/ROOM`.
    virtual void join(std::string_view code) = 0;
    virtual void watch(std::string_view code) = 0;

    /// Does nothing but on the opener's machine.
    virtual void start() = 0;
    virtual void leave() = 0;

    /// For the next room. It is kept in the preferences, and cut to 64 bytes.
    virtual void set_name(std::string_view name) = 0;
    virtual std::string name() const = 0;
    /// Puts the link on the clipboard, or the code if there is none.
    virtual void copy_invitation() = 0;
};

} // namespace troupe
