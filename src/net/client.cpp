#include "net/client.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail::net {
namespace {

using namespace std::chrono_literals;

constexpr Time hello_interval = 200ms;
constexpr Time shortest_report_gap = 4ms;
// Each burst is of 16 packets, and a room takes 2,000 a second.
constexpr Time shortest_burst_gap = 10ms;
constexpr Time longest_report_gap = 25ms;
// After this, its address may have changed, so it shows its key again.
constexpr Time silence_before_hello = 1s;
constexpr Time patience_for_relay = 6s;
constexpr Time patience_in_room = 15s;
// So that a flood cannot hold up a frame.
constexpr int max_packets_at_once = 1024;

std::uint16_t stamp_of(Time now) { return static_cast<std::uint16_t>(now / 1ms); }

} // namespace

Client::Client(std::unique_ptr<Link> link, Hello hello, std::uint64_t key, bool waits_for_room)
    : link_(std::move(link)), hello_(std::move(hello)), key_(key), waits_for_room_(waits_for_room) {
}

Client::~Client() {
    for (int i = 0; i < 3 && !refusal_; ++i) link_->send(goodbye_packet(key_));
}

void Client::post(const Message& message) {
    message.write_to(outgoing_);
    has_news_ = true;
}

void Client::set_horizon(std::int64_t tick) {
    has_news_ = std::exchange(horizon_, tick) != tick || has_news_;
}

bool Client::is_out_of_touch() const { return silence_ > silence_before_hello; }

int Client::ping() const { return static_cast<int>(round_trips_.quantile(0.5) / 1ms); }

std::optional<Time> Client::room_time(Time now) const {
    if (clock_offsets_.empty()) return {};
    return now + clock_offsets_.quantile(0.5) - lead_in;
}

void Client::receive(Time now) {
    if (!fault_.empty()) return;
    count_silence(now);
    std::optional<Update> newest;
    try {
        for (int i = 0; i < max_packets_at_once && fault_.empty(); ++i) {
            const std::optional<std::string> packet = link_->receive();
            if (!packet) break;
            take_packet(*packet, newest);
        }
    } catch (const Error&) {
        fault_ = "the room sent something that cannot be understood";
    }
    // One sample for each call, so that packets which have piled up count as one.
    if (newest) measure(*newest, now);
    if (!fault_.empty() || silence_ < (is_admitted_ ? patience_in_room : patience_for_relay))
        return;
    const std::string trouble = link_->trouble();
    fault_ = is_admitted_ ? "the connection was lost" : "nobody answers at that address";
    if (!trouble.empty()) fault_ += " (" + trouble + ")";
}

// Time in which this machine was frozen is not the room's silence.
void Client::count_silence(Time now) {
    silence_ += std::clamp<Time>(now - std::exchange(received_, now).value_or(now), 0ns, 250ms);
}

void Client::take_packet(std::string_view packet, std::optional<Update>& newest) {
    if (packet.size() < 1 + sizeof key_ || packet.size() > max_packet_bytes) return;
    ByteReader in(packet);
    const Head head = read_head(in);
    if (head.key != key_) return;
    if (head.kind == PacketKind::challenge) {
        const std::uint64_t cookie = read_challenge(in);
        if (std::exchange(hello_.cookie, cookie) != cookie) greeted_.reset();
    } else if (head.kind == PacketKind::refusal) {
        const Refusal refusal = read_refusal(in);
        // Before it is in, a refusal may answer a hello that a later one has made good.
        if (refusal.reason == Refusal::Reason::no_such_room && (waits_for_room_ || is_admitted_)) {
            silence_ = {};
            return;
        }
        refusal_ = refusal;
        fault_ = refusal.words();
    } else if (head.kind == PacketKind::update) {
        Update update = read_update(in);
        take_update(update);
        update.census = update.segment.bytes = {};
        if (!newest || update.clock >= newest->clock) newest = update;
    }
}

void Client::take_update(const Update& update) {
    silence_ = {};
    if (!std::exchange(is_admitted_, true)) {
        came_before_start_ = !update.clock;
        seat_ = update.seat;
        is_opener_ = update.is_opener && seat_;
        hello_.intent = Intent::resume;
    }
    const std::uint64_t before = out_.acknowledged();
    out_.acknowledge(update.segment.received);
    outgoing_.bytes.erase(0, static_cast<std::size_t>(out_.acknowledged() - before));

    const bool is_whole = in_.take(update.segment);
    if (in_.bytes().size() > max_history_bytes + max_message_bytes) throw Error("is too long");
    while (const auto entry = reader_.next(in_.bytes())) take_entry(*entry);
    confirmed_ = std::max({confirmed_, reader_.confirmed(), is_whole ? update.confirmed : 0});
    has_had_all_ = has_had_all_ || is_whole;
    if (!update.census.empty()) take_census(update.census);
}

void Client::take_census(std::string_view census) {
    ByteReader in(census);
    spectators_ = static_cast<int>(in.fixed(1));
    players_wanted_ = static_cast<int>(in.count(max_seats));
    for (Seat& seat : seats_) {
        if (!in.rest().empty()) seat.ping = static_cast<int>(in.fixed(1)) * ping_unit;
    }
}

void Client::take_entry(const Entry& entry) {
    using Kind = Entry::Kind;
    Seat& seat = seats_[static_cast<std::size_t>(entry.seat)];
    switch (entry.kind) {
    case Kind::setup:
        if (!setup_) setup_ = entry.bytes;
        break;
    case Kind::seated:
    case Kind::opener_seated:
        seat = {true, entry.kind == Kind::opener_seated, name_of(entry), seat.ping};
        break;
    case Kind::left:
    case Kind::returned: seat.is_present = entry.kind == Kind::returned; break;
    default: break;
    }
}

void Client::measure(const Update& update, Time now) {
    const int since_sent = static_cast<std::uint16_t>(stamp_of(now) - update.stamp);
    round_trips_.add(std::max(since_sent - update.held, 0) * 1ms);
    if (update.clock) clock_offsets_.add(*update.clock * 1ms - now);
}

void Client::send(Time now) {
    if (!fault_.empty()) return;
    const bool is_outside = !is_admitted_ || is_out_of_touch();
    if (is_outside && (!greeted_ || now - *greeted_ >= hello_interval)) {
        greeted_ = now;
        hello_.stamp = stamp_of(now);
        link_->send(packet_of(key_, hello_));
    }
    const bool is_burst = outgoing_.bytes.size() > max_packet_bytes;
    const Time gap = is_burst    ? shortest_burst_gap
                     : has_news_ ? shortest_report_gap
                                 : longest_report_gap;
    if (is_admitted_ && now - reported_ >= gap) send_report(now);
}

void Client::send_report(Time now) {
    reported_ = now;
    has_news_ = false;
    for (Segment& segment : out_.next_segments(outgoing_.bytes)) {
        segment.received = in_.received();
        write_packet(packet_, key_, Report{stamp_of(now), ping(), horizon_, segment});
        link_->send(packet_.bytes);
    }
}

} // namespace troupe::detail::net
