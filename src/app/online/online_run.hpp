#pragma once

#include "app/live_input.hpp"
#include "app/local_scenes.hpp"
#include "app/online/connection.hpp"
#include "app/online/netplay.hpp"
#include "app/online/room_saves.hpp"

namespace troupe::detail {

/// This machine's part in a shared run: its seat's input, and the saves if it opened the room.
class OnlineRun final {
public:
    /// All must outlive it.
    struct Needs {
        Connection& connection;
        Clock& clock;
        LiveInput& live;
        const LocalScenes& local;
        Profile& profile;
        Notice& notice;
    };

    OnlineRun(const Needs& needs, Runner& runner, std::optional<std::int64_t> last_tick);
    OnlineRun(const OnlineRun&) = delete;
    OnlineRun& operator=(const OnlineRun&) = delete;
    ~OnlineRun() { runner_.remove_listener(saves_); }

    Netplay& netplay() { return netplay_; }
    /// Corrects, confirms and catches up. True in the frame in which it has first caught up.
    bool begin_frame();
    Seating seating() const { return {true, client_.seat()}; }
    /// It is going through ticks from before this machine came.
    bool is_in_the_past() const { return !has_caught_up_ && !client_.came_before_start(); }
    /// It must go on a little, even past its end, or its saves are lost.
    bool is_taking_over_saves() const { return saves_.is_taking_over(); }

private:
    void follow_history();
    SeatInput sample(std::int64_t tick);
    std::optional<StoredSlot> wanted_slot();

    Needs needs_;
    Runner& runner_;
    net::Client& client_;
    Netplay netplay_;
    RoomSaves saves_;
    bool has_caught_up_ = false;
    PlayerFrame idle_; // while a local scene has the devices
    std::optional<std::string> slot_sent_;
    std::int64_t slot_sent_at_ = 0;
};

} // namespace troupe::detail
