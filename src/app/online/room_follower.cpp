#include "app/online/room_follower.hpp"

namespace troupe::detail {

std::unique_ptr<Run> RoomFollower::receive(const OnlineRun* shared) {
    try {
        connection_.receive();
        if (shared == nullptr && !next_) prepare_run();
    } catch (const Error& error) {
        fault_ = error.what();
    }
    if (fault_ || connection_.is_leaving() || !connection_.client()->room_time(clock_.now()))
        return nullptr;
    return std::move(next_);
}

// The game is made while the room waits, since loading may take a while.
void RoomFollower::prepare_run() {
    std::optional<RunStart> start = connection_.run_start();
    if (!start) return;
    next_ = make_(std::move(*start));
    if (!next_->runner().session().game().can_copy())
        throw Error("this game cannot be copied, so it cannot be played online");
}

std::optional<std::string> RoomFollower::reason_to_leave(OnlineRun* shared) {
    std::optional<std::string> reason = find_reason(shared);
    if (reason) next_.reset();
    fault_.reset();
    return reason;
}

std::optional<std::string> RoomFollower::find_reason(OnlineRun* shared) {
    if (fault_) return fault_;
    // A room that has closed may have sent all that this machine needs, but a difference is news.
    const bool is_over = shared != nullptr && shared->netplay().is_over();
    const bool can_go_on = is_over || (shared != nullptr && shared->netplay().has_backlog());
    const std::string& fault = connection_.client()->fault();
    if (connection_.is_out_of_sync() || (!fault.empty() && !can_go_on)) return fault;
    if (connection_.is_leaving()) return "";
    if (is_over && !shared->is_taking_over_saves() && connection_.wind_down()) return "";
    return {};
}

} // namespace troupe::detail
