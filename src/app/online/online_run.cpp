#include "app/online/online_run.hpp"

#include "context/slot_book.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {

OnlineRun::OnlineRun(const Needs& needs, Runner& runner, std::optional<std::int64_t> last_tick)
    : needs_(needs), runner_(runner), client_(*needs.connection.client()),
      netplay_(
          client_, runner, needs.clock, [this](std::int64_t tick) { return sample(tick); },
          last_tick, needs.connection.figures()),
      saves_(needs.connection, needs.profile, needs.notice) {
    runner_.add_listener(saves_);
}

// A frame may wait for the display, so there are few of them while there is much to play.
bool OnlineRun::begin_frame() {
    const bool had_caught_up = has_caught_up_;
    const net::Time until = needs_.clock.now() + std::chrono::milliseconds(100);
    follow_history();
    while (netplay_.should_hurry() && needs_.clock.now() < until) {
        needs_.connection.send();
        needs_.connection.receive();
        follow_history();
    }
    return has_caught_up_ && !had_caught_up;
}

void OnlineRun::follow_history() {
    netplay_.begin_frame();
    const bool is_behind = netplay_.is_catching_up();
    needs_.connection.figures().phase =
        is_behind ? OnlineStatus::Phase::catching_up : OnlineStatus::Phase::playing;
    if (!is_behind && !std::exchange(has_caught_up_, true)) needs_.live.forget_taps();
    if (!is_behind || netplay_.is_over()) saves_.take_over();
}

SeatInput OnlineRun::sample(std::int64_t tick) {
    needs_.live.play_script(tick);
    SeatInput input{idle_, wanted_slot()};
    if (needs_.local.session() != nullptr) return input;
    InputFrame frame = needs_.live.devices().take_frame();
    if (!frame.players.empty()) input.frame = std::move(frame.players.front());
    // No scene opens for a spectator's press, so they need this way out.
    const std::optional<Source>& source = input.frame.source;
    if (!client_.seat() && (source == Source(Key::escape) || source == Source(Pad::start)))
        needs_.connection.leave();
    idle_ = {.has_pad = input.frame.has_pad,
             .mouse = input.frame.mouse,
             .uses_touch = input.frame.uses_touch,
             .uses_pad = input.frame.uses_pad};
    return input;
}

// The opener's, or while it is away, the first player's word that it cannot be had.
std::optional<StoredSlot> OnlineRun::wanted_slot() {
    const SaveSlots& slots = runner_.session().context().slots();
    const std::string* name = SlotsDriver::wanted(slots);
    const auto& seats = client_.seats();
    const auto is_opener = [](const auto& seat) { return seat.is_present && seat.is_opener; };
    const bool is_first =
        std::ranges::find(seats, true, &net::Client::Seat::is_present) - seats.begin() ==
        client_.seat();
    const bool stands_in = is_first && std::ranges::none_of(seats, is_opener);
    const bool is_asked = name != nullptr && (client_.is_opener() || stands_in);
    // One that falls in a tick in which the opener is still there is passed over.
    const std::int64_t now = runner_.now();
    if (!is_asked || now - slot_sent_at_ > runner_.session().context().rate()) slot_sent_.reset();
    if (!is_asked || slot_sent_ == *name) return {};

    std::optional<StoredSlot> slot = saves_.fetch_slot(slots);
    if (slot) {
        slot_sent_ = *name;
        slot_sent_at_ = now;
    }
    return slot;
}

} // namespace troupe::detail
