#include "net/stream.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail::net {
namespace {

constexpr std::uint64_t segment_bytes = max_packet_bytes - 100; // the rest is for the head
constexpr std::uint64_t window_bytes = std::uint64_t{256} << 10;
constexpr std::size_t burst_segments = 16;
constexpr std::size_t max_early_segments = 512;
// A byte is sent about twice on a bad line, and a peer that acknowledges nothing soon gets little.
constexpr std::uint64_t credit_for_a_byte = 4;
// So few cost less than the packet around them, so all are always repeated.
constexpr std::uint64_t cheap_bytes = 64;
// In rounds. Jitter alone seldom keeps the other side silent, or without more, for longer.
constexpr std::size_t usual_silence = 2;
constexpr std::size_t usual_standstill = 4;

} // namespace

void StreamSender::acknowledge(std::uint64_t received) {
    if (received > sent_) throw Error("acknowledges what was never sent");
    heard_ = rounds_;
    if (received <= acknowledged_) return;
    credit_ = std::min(credit_ + credit_for_a_byte * (received - acknowledged_), most_credit);
    acknowledged_ = received;
    advanced_ = rounds_;
}

// On a long line, a busy stream would send each byte ten times before it hears of the first. So
// a round leaves out what has had its copies, for as long as acknowledgements keep coming. A gap
// that outlasts the copies stops them.
std::uint64_t StreamSender::start_of_round(std::uint64_t end) {
    const std::uint64_t well_sent = std::exchange(ends_[++rounds_ % copies], end);
    const std::uint64_t waiting = end - acknowledged_;
    const bool is_working =
        rounds_ - heard_ <= usual_silence && rounds_ - advanced_ <= usual_standstill;
    const bool can_leave_out = is_working && waiting > cheap_bytes && waiting <= segment_bytes;
    return can_leave_out ? std::max(well_sent, acknowledged_) : acknowledged_;
}

std::vector<Segment>& StreamSender::next_segments(std::string_view waiting) {
    const std::uint64_t end = acknowledged_ + waiting.size();
    const auto add_segment = [&](std::uint64_t offset) {
        const std::string_view bytes =
            waiting.substr(static_cast<std::size_t>(offset - acknowledged_), segment_bytes);
        const std::uint64_t after = offset + bytes.size();
        segments_.push_back({.offset = offset, .following = end - after, .bytes = bytes});
        sent_ = std::max(sent_, after);
        return after;
    };
    segments_.clear();
    cursor_ = std::max(cursor_, add_segment(start_of_round(end)));
    const std::uint64_t limit = std::min(end, acknowledged_ + window_bytes);
    while (cursor_ < limit && credit_ >= segment_bytes && segments_.size() < burst_segments) {
        cursor_ = add_segment(cursor_);
        credit_ -= segment_bytes;
    }
    if (cursor_ >= limit) cursor_ = acknowledged_;
    return segments_;
}

bool StreamReceiver::take(const Segment& segment) {
    if (segment.offset <= received_) {
        append(segment.offset, segment.bytes);
        for (; !early_.empty() && early_.begin()->first <= received_; early_.erase(early_.begin()))
            append(early_.begin()->first, early_.begin()->second);
    } else if (segment.offset - received_ < window_bytes && early_.size() < max_early_segments) {
        std::string& kept = early_[segment.offset];
        if (segment.bytes.size() > kept.size()) kept = segment.bytes;
    }
    return received_ >= segment.offset + segment.bytes.size() + segment.following;
}

void StreamReceiver::append(std::uint64_t offset, std::string_view bytes) {
    if (offset + bytes.size() <= received_) return;
    bytes_ += bytes.substr(static_cast<std::size_t>(received_ - offset));
    received_ = offset + bytes.size();
}

void StreamReceiver::drop(std::size_t count) {
    bytes_.erase(0, count);
    if (count > max_packet_bytes) bytes_.shrink_to_fit();
}

std::optional<std::string_view> take_record(std::string_view& stream, std::size_t most) {
    const auto is_last = [](char byte) { return static_cast<unsigned char>(byte) < 128; };
    if (stream.size() < 10 && std::ranges::none_of(stream, is_last)) return {};
    ByteReader in(stream);
    const auto size = static_cast<std::size_t>(in.count(most));
    if (size > in.rest().size()) return {};
    const std::string_view record = in.take(size);
    stream = in.rest();
    return record;
}

} // namespace troupe::detail::net
