#pragma once

#include "app/display.hpp"
#include "app/flags.hpp"
#include "app/online/invitation.hpp"
#include "app/profile.hpp"
#include "app/surroundings.hpp"
#include "net/client.hpp"

#include <troupe/context/online.hpp>

namespace troupe::detail {

/// This machine's way into a room and out of it, for the flags and for a lobby. It plays nothing:
/// a `RoomFollower` watches it, and has runs begin and end to match.
class Connection final : public Online {
public:
    /// All must be there whenever it is called. Its constructor and destructor use none.
    struct Needs {
        const Settings& settings;
        const RunFlags& flags;
        const Surroundings& surroundings;
        Clock& clock;
        Assets& assets;
        Profile& profile;
        Display& display;
    };

    explicit Connection(const Needs& needs) : needs_(needs) {}

    /// Throws a `RoomFault` if the flags cannot be followed.
    void follow_flags();
    void receive();
    void send();
    /// Null while it is offline.
    net::Client* client() { return client_.get(); }
    /// What the run starts from, once the room has said. Throws if that cannot be read.
    std::optional<RunStart> run_start() const;
    /// That start is this machine's own, so the run may write its saves from the first tick on.
    bool gave_start() const { return own_start_ && client_ && client_->setup() == own_start_; }
    /// It is from an earlier visit of this machine's. The room's word is not enough for that.
    bool gave_start_earlier() const;
    OnlineStatus& figures() { return status_; }

    /// `leave` was called, and `close` must follow when nothing uses the client.
    bool is_leaving() const { return is_leaving_; }
    /// For a run that is over: whether the others have all that they need of this machine.
    bool wind_down();
    void close(const std::string& fault = {});
    bool is_out_of_sync() const;
    /// Ends a program that cannot go on without its room.
    [[noreturn]] void fail(const std::string& fault) const;

    const OnlineStatus& status() const override { return status_; }
    void make_room(const RoomDef& def) override;
    void join(std::string_view code) override { enter(code, net::Intent::join); }
    void watch(std::string_view code) override { enter(code, net::Intent::watch); }
    void start() override;
    void leave() override { is_leaving_ = client_ != nullptr; }
    void set_name(std::string_view name) override;
    std::string name() const override;
    void copy_invitation() override;

private:
    std::vector<std::string> relays() const;
    net::Identity identity() const;
    void host();
    void join_as_flagged();
    void enter(std::string_view code, net::Intent intent);
    void connect(const Invitation& invitation, net::Intent intent, std::uint64_t token = 0);
    bool try_another_relay();
    std::uint64_t seal_of(std::string_view start) const;
    void give_start();
    void update_status();

    Needs needs_;
    OnlineStatus status_;
    std::unique_ptr<net::Host> host_;
    std::unique_ptr<net::Client> client_;
    net::Intent intent_ = net::Intent::join;
    RoomDef room_;
    std::uint64_t seal_secret_ = 0;
    std::vector<std::string> tried_relays_;
    std::optional<std::string> own_start_;
    std::optional<net::Time> winding_down_since_;
    bool is_leaving_ = false;
    bool has_set_name_ = false;
};

} // namespace troupe::detail
