#pragma once

#include "net/protocol.hpp"

#include <array>
#include <map>
#include <vector>

// Bytes that arrive whole and in order, over packets that may not. Each packet repeats what is
// not acknowledged, or the newest of it, so a loss costs one packet's time and not a round trip.
namespace troupe::detail::net {

/// The sending end. It does not own the bytes, since a room sends one history to many.
class StreamSender {
public:
    std::uint64_t acknowledged() const { return acknowledged_; }
    /// Throws if that is more than has been sent.
    void acknowledge(std::uint64_t received);
    /// Those to send now: one, unless more is waiting than a packet holds. `waiting` is the stream
    /// from `acknowledged` on. They last until the next call.
    std::vector<Segment>& next_segments(std::string_view waiting);

private:
    static constexpr std::uint64_t most_credit = std::uint64_t{512} << 10;

    /// A round is one call of `next_segments`. Every byte goes out in at least so many running.
    static constexpr std::size_t copies = 5;

    std::uint64_t start_of_round(std::uint64_t end);

    std::uint64_t acknowledged_ = 0;
    std::uint64_t sent_ = 0;
    std::uint64_t cursor_ = 0;           // goes round and round a long backlog
    std::uint64_t credit_ = most_credit; // for bursts, which only acknowledgements pay for
    std::size_t rounds_ = 0;
    // The rounds after which the other side was last heard, and last had more.
    std::size_t heard_ = 0;
    std::size_t advanced_ = 0;
    std::array<std::uint64_t, copies> ends_{}; // the stream's, in the last rounds
    std::vector<Segment> segments_;
};

/// The receiving end.
class StreamReceiver {
public:
    /// Whether it now has all that the sender had.
    bool take(const Segment& segment);
    std::uint64_t received() const { return received_; }
    /// What has come in order, and has not been dropped.
    std::string_view bytes() const { return bytes_; }
    void drop(std::size_t count);
    std::size_t held_bytes() const { return bytes_.size() + early_.size() * max_packet_bytes; }

private:
    void append(std::uint64_t offset, std::string_view bytes);

    std::uint64_t received_ = 0;
    std::string bytes_;
    std::map<std::uint64_t, std::string> early_;
};

/// Takes what `ByteWriter::text` wrote off the front, if it has all come. Throws as soon as it is
/// seen to be longer than `most`.
std::optional<std::string_view> take_record(std::string_view& stream, std::size_t most);

} // namespace troupe::detail::net
