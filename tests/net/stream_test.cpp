#include "net/stream.hpp"

#include "net/line.hpp"
#include "support/expect.hpp"

namespace troupe::detail::net {
namespace {

using namespace std::chrono_literals;

std::string random_stream(Random& random, std::size_t size) {
    ByteWriter out;
    while (out.bytes.size() < size) out.fixed(random.next());
    return out.bytes.substr(0, size);
}

/// Sends the bytes as they come in pieces, with a round of packets every 10 ms.
void expect_delivery(std::uint64_t seed, const LineDef& def, std::size_t size, int largest_piece) {
    Random random(seed);
    const std::string bytes = random_stream(random, size);
    Line there(def, seed);
    Line back(def, ~seed);
    StreamSender sender;
    StreamReceiver receiver;
    std::string delivered;
    std::size_t written = 0;
    std::size_t sent = 0;
    ByteWriter out;
    for (Time now{}; sender.acknowledged() < size; now += 10ms) {
        ASSERT_LT(now, 60s);
        written =
            std::min(written + static_cast<std::size_t>(random.between(0, largest_piece)), size);
        const auto waiting =
            std::string_view(bytes).substr(0, written).substr(sender.acknowledged());
        for (const Segment& segment : sender.next_segments(waiting)) {
            write_packet(out, 1, Report{.segment = segment});
            ASSERT_LE(out.bytes.size(), max_packet_bytes);
            sent += segment.bytes.size();
            there.push(out.bytes, now);
        }
        while (const auto packet = there.pop(now)) {
            ByteReader in(*packet);
            read_head(in);
            const Segment segment = read_report(in).segment;
            const bool is_whole = receiver.take(segment);
            ASSERT_EQ(is_whole, receiver.received() >=
                                    segment.offset + segment.bytes.size() + segment.following);
        }
        delivered += receiver.bytes();
        receiver.drop(receiver.bytes().size());
        back.push(std::to_string(receiver.received()), now);
        while (const auto packet = back.pop(now)) sender.acknowledge(std::stoull(*packet));
    }
    EXPECT_TRUE(delivered == bytes);
    if (size > 1'000'000) {
        EXPECT_LT(sent, 5 * size);
    }
}

TEST(NetStream, AnyLossOrderAndDuplicatesDeliverTheSameBytes) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const int lag = random.between(0, 300);
        const LineDef line{lag * 1ms, random.between(0, lag) * 1ms, random.real(0, 0.6),
                           random.real(0, 0.5)};
        const int piece = 1 << random.between(1, 13);
        const int size = piece * random.between(1, 30);
        expect_delivery(seed, line, static_cast<std::size_t>(size), piece);
    }
}

TEST(NetStream, MegabytesGetThroughInAFewTimesTheirSize) {
    expect_delivery(1, {}, std::size_t{2} << 20, 1 << 22);
    expect_delivery(2, {150ms, 60ms, 0.2, 0.1}, std::size_t{3} << 20, 1 << 22);
}

TEST(NetStream, APeerThatNeverAcknowledgesSoonGetsOnePacketAtATime) {
    const std::string waiting(std::size_t{8} << 20, 'x');
    StreamSender sender;
    std::size_t packets = 0;
    for (int round = 0; round < 100; ++round) packets += sender.next_segments(waiting).size();
    EXPECT_LT(packets, 600U);
    EXPECT_EQ(sender.next_segments(waiting).size(), 1U);
}

TEST(NetStream, ABusyOneSendsEachByteFiveTimesRunningAndRepeatsAllAfterAGapOrASilence) {
    constexpr std::uint64_t piece = 20;
    constexpr std::uint64_t trip = 10; // in rounds
    const std::string bytes(1000, 'x');
    StreamSender sender;
    const auto first_sent_in = [&](std::uint64_t round) {
        const auto waiting =
            std::string_view(bytes).substr(0, round * piece - sender.acknowledged());
        return sender.next_segments(waiting).at(0).offset;
    };
    std::uint64_t round = 1;
    for (; round <= trip; ++round) EXPECT_EQ(first_sent_in(round), 0U);
    for (; round <= 100; ++round) {
        sender.acknowledge((round - trip) * piece);
        EXPECT_EQ(first_sent_in(round), (round - 5) * piece);
    }
    // The other side is heard, but has a gap.
    for (; round <= 110; ++round) {
        sender.acknowledge(sender.acknowledged());
        EXPECT_EQ(first_sent_in(round) == sender.acknowledged(), round > 103) << round;
    }
    // It is mended, and then the other side is silent.
    sender.acknowledge((round - trip) * piece);
    for (; round <= 115; ++round)
        EXPECT_EQ(first_sent_in(round) == sender.acknowledged(), round > 112) << round;
}

TEST(NetStream, AnAcknowledgementOfWhatWasNeverSentIsRefused) {
    StreamSender sender;
    sender.next_segments("abc");
    EXPECT_REFUSED(sender.acknowledge(4), "never sent");
    sender.acknowledge(3);
    sender.acknowledge(1);
    EXPECT_EQ(sender.acknowledged(), 3U);
}

TEST(NetStream, SegmentsThatNeverJoinUpTakeLittleMemory) {
    const std::string bytes(1100, 'x');
    StreamReceiver receiver;
    for (std::uint64_t offset = 1; offset < 1'000'000; offset += 97)
        EXPECT_FALSE(receiver.take({.offset = offset, .bytes = bytes}));
    EXPECT_LT(receiver.held_bytes(), std::size_t{1} << 20);
}

TEST(NetStream, ARecordIsTakenOnlyWhenWholeAndRefusedAsSoonAsItIsTooLong) {
    ByteWriter out;
    out.text(std::string(300, 'x'));
    for (std::size_t size = 0; size < out.bytes.size(); ++size) {
        std::string_view part = std::string_view(out.bytes).substr(0, size);
        EXPECT_EQ(take_record(part, 300), std::nullopt);
        EXPECT_EQ(part.size(), size);
    }
    std::string_view whole = out.bytes;
    EXPECT_EQ(take_record(whole, 300), std::string(300, 'x'));
    EXPECT_EQ(whole, "");
    std::string_view start = std::string_view(out.bytes).substr(0, 2);
    EXPECT_THROW(take_record(start, 299), Error);
}

} // namespace
} // namespace troupe::detail::net
