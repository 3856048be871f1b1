#include "app/online/connection.hpp"

#include "app/game_id.hpp"
#include "app/recording_file.hpp"
#include "app/report.hpp"
#include "core/errors.hpp"
#include "net/line.hpp"
#include "net/siphash.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

using Phase = OnlineStatus::Phase;

constexpr net::Time longest_farewell = std::chrono::seconds(1);
// A host's room ends with it, and a guest may be a little behind.
constexpr net::Time longest_hosts_farewell = std::chrono::seconds(5);

std::uint64_t random_bits() { return net::random_secret()[0]; }

} // namespace

std::vector<std::string> Connection::relays() const {
    return needs_.flags.relay.empty() ? needs_.settings.relays : std::vector{needs_.flags.relay};
}

net::Identity Connection::identity() const {
    ByteWriter game;
    game.text(game_id(needs_.settings, needs_.flags.program));
    game.integer(needs_.settings.rate);
    for (const std::string& action : needs_.settings.controls.action_names()) game.text(action);
    return {digest_of(game.bytes), engine_version(), needs_.assets.digest()};
}

void Connection::follow_flags() {
    const RunFlags& flags = needs_.flags;
    room_ = {flags.players.value_or(std::min(2, needs_.settings.seats)), flags.game};
    try {
        flags.host.empty() ? join_as_flagged() : host();
    } catch (const Error& error) {
        throw RoomFault(error.what(), error.what());
    }
}

void Connection::host() {
    const std::uint64_t token = random_bits();
    host_ = net::open_host(needs_.flags.host, token);
    connect({host_->address(), "game"}, net::Intent::open, token);
    const std::vector<std::string> addresses = host_->addresses_for_guests();
    status_.code = addresses.front();
    status_.other_codes.assign(addresses.begin() + 1, addresses.end());
    status_.link.clear();
}

void Connection::join_as_flagged() {
    const RunFlags& flags = needs_.flags;
    const Invitation invitation = read_invitation(flags.join, relays());
    connect(invitation, flags.watch          ? net::Intent::watch
                        : invitation.is_code ? net::Intent::join
                                             : net::Intent::join_or_open);
}

void Connection::make_room(const RoomDef& def) {
    if (client_) return;
    with_defaults(def.flags, needs_.settings.flags); // a wrong one is the game's own fault
    room_ = def;
    room_.flags.insert(needs_.flags.game.begin(), needs_.flags.game.end());
    tried_relays_.clear();
    try {
        connect(new_invitation(relays()), net::Intent::open);
    } catch (const Error& error) {
        close(error.what());
    }
}

void Connection::enter(std::string_view code, net::Intent intent) {
    if (client_) return;
    room_ = {};
    try {
        connect(read_invitation(code, relays()), intent);
    } catch (const Error& error) {
        close(error.what());
    }
}

void Connection::connect(const Invitation& invitation, net::Intent intent, std::uint64_t token) {
    const auto& [settings, flags, surroundings, clock, assets, profile, display] = needs_;
    if (settings.seats < 1 || settings.seats > net::max_seats)
        throw Error("Settings::seats must be from 1 to 8");
    if (room_.players < 0 || room_.players > settings.seats) {
        throw Error(fmt::format("this game has {} seats, so its room cannot wait for {} players",
                                settings.seats, room_.players));
    }
    seal_secret_ = random_bits();
    if (token == 0 && intent != net::Intent::watch) {
        token = surroundings.seat_token(invitation.address, invitation.room);
        // No room has such a name, so no room is ever shown this one.
        seal_secret_ = surroundings.seat_token(invitation.address, invitation.room + "\nseal");
    }
    net::Hello hello{.room = invitation.room,
                     .intent = intent_ = intent,
                     .token = token,
                     .name = name(),
                     .identity = identity(),
                     .rate = settings.rate,
                     .seats = settings.seats,
                     .players = room_.players};
    std::unique_ptr<net::Link> link = surroundings.open_link(invitation.address);
    if (flags.has_bad_line()) {
        const net::LineDef line{std::chrono::milliseconds(flags.lag),
                                std::chrono::milliseconds(flags.jitter), flags.loss / 100};
        link = net::over_line(std::move(link), line, clock, random_bits());
    }
    // A spectator's command may well be given before the players'.
    client_ = std::make_unique<net::Client>(std::move(link), std::move(hello), random_bits(),
                                            flags.watch && !invitation.is_code);
    tried_relays_.push_back(invitation.address);
    Platform& platform = display.platform();
    const std::string page = settings.page.empty() ? platform.page_address() : settings.page;
    status_ = {.phase = Phase::connecting,
               .code = invitation.code(),
               .link = page.empty() ? "" : invitation.link_from(page)};
    platform.set_online(true);
}

// Any code will do for a new room, so one relay that is down or full stops nobody.
bool Connection::try_another_relay() {
    const std::vector<std::string> all = relays();
    const auto was_tried = [&](const std::string& relay) {
        return std::ranges::count(tried_relays_, relay) > 0;
    };
    if (intent_ != net::Intent::open || host_ || std::ranges::all_of(all, was_tried)) return false;
    Invitation invitation = new_invitation(all);
    while (was_tried(invitation.address)) invitation = new_invitation(all);
    connect(invitation, net::Intent::open);
    return true;
}

void Connection::receive() {
    if (!client_) return;
    client_->receive(needs_.clock.now());
    if (!client_->is_admitted() && (client_->fault().empty() || try_another_relay())) return;
    // A room cannot talk a machine that came only to join out of its saves.
    const bool may_open = intent_ == net::Intent::open || intent_ == net::Intent::join_or_open;
    if (may_open && client_->is_opener() && client_->has_had_all() && !client_->setup() &&
        !own_start_)
        give_start();
    update_status();
}

void Connection::send() {
    if (client_) client_->send(needs_.clock.now());
}

std::uint64_t Connection::seal_of(std::string_view start) const {
    return net::siphash({seal_secret_, 0}, start);
}

bool Connection::gave_start_earlier() const {
    if (!client_ || !client_->is_opener() || !client_->setup()) return false;
    ByteReader in(*client_->setup());
    const std::uint64_t seal = in.fixed();
    return seal == seal_of(in.rest());
}

void Connection::give_start() {
    // The language is the one preference that a tick's layout can depend on.
    RunStart start{needs_.flags.new_seed(),
                   needs_.profile.saves(),
                   {},
                   room_.flags,
                   needs_.profile.slots(),
                   true};
    start.preferences.set_language(needs_.profile.preferences().language());
    ByteWriter sealed;
    sealed.fixed(start.seed);
    write_start(sealed, start);
    ByteWriter out;
    out.fixed(seal_of(sealed.bytes));
    out.bytes += sealed.bytes;
    if (out.bytes.size() + 16 > net::max_message_bytes)
        throw Error("the saves are over 8 MB, which is more than a room can start from");
    own_start_ = out.bytes;
    client_->post({net::Message::Kind::setup, 0, out.bytes});
}

std::optional<RunStart> Connection::run_start() const {
    if (!client_ || !client_->setup()) return {};
    const std::string& setup = *client_->setup();
    return at_place("what the room starts from", [&] {
        ByteReader in(setup);
        in.fixed(); // the seal
        RunStart start{in.fixed()};
        read_start(in, start);
        start.is_online = true;
        return start;
    });
}

void Connection::update_status() {
    if (status_.phase == Phase::connecting && client_->is_admitted())
        status_.phase = Phase::waiting;
    status_.members.clear();
    for (int player = 0; const net::Client::Seat& seat : client_->seats()) {
        if (seat.is_present) status_.members.push_back({player, seat.name, seat.ping});
        ++player;
    }
    status_.players_wanted = client_->players_wanted();
    status_.spectators = client_->spectators();
    status_.player = client_->seat();
    status_.is_opener = client_->is_opener();
    status_.ping = client_->ping();
}

void Connection::start() {
    if (status_.phase == Phase::waiting && status_.is_opener)
        client_->post({net::Message::Kind::start});
}

bool Connection::wind_down() {
    const net::Time now = needs_.clock.now();
    if (!winding_down_since_) winding_down_since_ = now;
    const net::Time waited = now - *winding_down_since_;
    if (host_ && host_->machines() > 1 && waited < longest_hosts_farewell) return false;
    return client_->is_delivered() || !client_->fault().empty() || waited > longest_farewell;
}

void Connection::close(const std::string& fault) {
    status_ = {.fault = as_sentence(fault)};
    client_.reset();
    host_.reset();
    own_start_.reset();
    winding_down_since_.reset();
    is_leaving_ = false;
    needs_.display.platform().set_online(false);
}

bool Connection::is_out_of_sync() const {
    return client_ && client_->refusal() &&
           client_->refusal()->reason == net::Refusal::Reason::out_of_sync;
}

// A difference is the game's own fault, and its maker will want the recording.
void Connection::fail(const std::string& fault) const {
    if (is_out_of_sync()) throw Error(fault);
    const bool is_turned_away = !client_->is_admitted() && !client_->fault().empty();
    throw RoomFault((is_turned_away ? one_line(status_.code) + ": " : "") + fault, fault);
}

std::string Connection::name() const {
    const std::string& given = needs_.flags.player_name;
    const std::string chosen = needs_.profile.preferences().player_name();
    return net::clean_name(given.empty() || has_set_name_ ? chosen : given);
}

void Connection::set_name(std::string_view name) {
    if (net::clean_name(name) == this->name()) return;
    Preferences preferences = needs_.profile.preferences();
    preferences.set_player_name(net::clean_name(name));
    needs_.profile.set_preferences(preferences);
    has_set_name_ = true;
}

void Connection::copy_invitation() {
    needs_.display.platform().copy_to_clipboard(status_.link.empty() ? status_.code : status_.link);
}

} // namespace troupe::detail
