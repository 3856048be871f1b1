#pragma once

#include "app/run.hpp"

namespace troupe::detail {

/// Watches a connection, and says when the room's run begins and when the machine must leave.
class RoomFollower {
public:
    using MakeRun = std::function<std::unique_ptr<Run>(RunStart)>;

    /// The first two must outlive it.
    RoomFollower(Connection& connection, Clock& clock, MakeRun make)
        : connection_(connection), clock_(clock), make_(std::move(make)) {}

    // Each is for every frame in a room. `shared` is null until the room's run has begun.

    /// Takes what has come. In the frame in which the room starts, it gives the run to begin.
    std::unique_ptr<Run> receive(const OnlineRun* shared);
    /// Nothing while the machine stays. Else the fault, which is empty if all is well.
    std::optional<std::string> reason_to_leave(OnlineRun* shared);

private:
    void prepare_run();
    std::optional<std::string> find_reason(OnlineRun* shared);

    Connection& connection_;
    Clock& clock_;
    MakeRun make_;
    std::unique_ptr<Run> next_;        // of a room that has yet to start
    std::optional<std::string> fault_; // why this machine cannot take part in it
};

} // namespace troupe::detail
