#pragma once

#include "net/history.hpp"
#include "net/link.hpp"
#include "net/message.hpp"
#include "net/stream.hpp"
#include "net/timing.hpp"

#include <array>

namespace troupe::detail::net {

/// A machine's connection to a room: it gets in, stays in, sends messages and gathers the history.
/// It knows nothing of games, and trusts nothing that it is sent.
class Client {
public:
    /// What the history says of a seat.
    struct Seat {
        bool is_present = false;
        bool is_opener = false;
        std::string name{};
        int ping = 0;
    };

    /// `key` must be random. If it `waits_for_room`, a room that is not there yet is no fault.
    Client(std::unique_ptr<Link> link, Hello hello, std::uint64_t key, bool waits_for_room = false);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    /// Says goodbye.
    ~Client();

    /// Takes all that has come. Call it in every frame.
    void receive(Time now);
    /// Sends, unless it has only just done so or has had nothing new for a moment.
    void send(Time now);
    void post(const Message& message);
    /// All input before that tick has been posted.
    void set_horizon(std::int64_t tick);

    /// Why it has ended, for the player. Empty until then.
    const std::string& fault() const { return fault_; }
    const std::optional<Refusal>& refusal() const { return refusal_; }
    bool is_admitted() const { return is_admitted_; }
    /// It has heard nothing for a while, and is still trying.
    bool is_out_of_touch() const;
    bool came_before_start() const { return came_before_start_; }
    /// Whether the room has all that was posted.
    bool is_delivered() const { return outgoing_.bytes.empty(); }
    std::optional<int> seat() const { return seat_; }
    bool is_opener() const { return is_opener_; }
    const std::array<Seat, max_seats>& seats() const { return seats_; }
    /// How many start the room. 0 if its opener does, and until it has said.
    int players_wanted() const { return players_wanted_; }
    int spectators() const { return spectators_; }

    /// As far as it is whole and well formed.
    std::string_view history() const { return in_.bytes().substr(0, reader_.offset()); }
    const std::optional<std::string>& setup() const { return setup_; }
    /// Whether it has had the whole history, at least once.
    bool has_had_all() const { return has_had_all_; }
    /// The history has all input before this tick.
    std::int64_t confirmed() const { return confirmed_; }

    const RecentTimes& round_trips() const { return round_trips_; }
    /// In milliseconds.
    int ping() const;
    /// The time since the first tick, as an update that came now would have it. None until the room
    /// has started.
    std::optional<Time> room_time(Time now) const;

private:
    void take_packet(std::string_view packet, std::optional<Update>& newest);
    void take_update(const Update& update);
    void take_entry(const Entry& entry);
    void take_census(std::string_view census);
    void measure(const Update& update, Time now);
    void count_silence(Time now);
    void send_report(Time now);

    std::unique_ptr<Link> link_;
    Hello hello_;
    std::uint64_t key_;
    bool waits_for_room_;

    bool is_admitted_ = false;
    bool came_before_start_ = false;
    std::string fault_;
    std::optional<Refusal> refusal_;
    std::optional<Time> received_; // when `receive` was last called
    Time silence_{};
    std::optional<Time> greeted_;
    Time reported_{};
    bool has_news_ = false;

    ByteWriter outgoing_; // from what is acknowledged on
    StreamSender out_;
    std::int64_t horizon_ = 0;
    ByteWriter packet_;

    StreamReceiver in_;
    HistoryReader reader_;
    std::optional<std::string> setup_;
    bool has_had_all_ = false;
    std::int64_t confirmed_ = 0;
    std::optional<int> seat_;
    bool is_opener_ = false;
    std::array<Seat, max_seats> seats_{};
    int players_wanted_ = 0;
    int spectators_ = 0;

    RecentTimes round_trips_;
    RecentTimes clock_offsets_;
};

} // namespace troupe::detail::net
