#pragma once

#include "net/protocol.hpp"

#include <array>

namespace troupe::detail::net {

/// One thing that happened in a room. A seat's entries are in the order of their ticks.
struct Entry {
    enum class Kind : std::uint8_t {
        /// As in a message.
        setup,
        input,
        press,
        /// A new connection has the seat. The bytes are its name.
        seated,
        opener_seated,
        left,
        /// The one that left is back, and its input goes on from where it was.
        returned,
    };

    Kind kind = Kind::input;
    int seat = 0;
    std::int64_t tick = 0;
    std::string_view bytes{};
};

/// Of one who is seated: one line of text, and never empty.
std::string name_of(const Entry& entry);

/// What a history's entries so far have said, which the next one is written against.
struct HistoryMark {
    std::int64_t confirmed = 0;
    /// Of each seat's last entry.
    std::array<std::int64_t, max_seats> ticks{};
};

/// All of a room's entries, in the order that it took them, as the stream that it sends. An entry
/// goes out at once, and never changes: only what else its tick holds may still be open.
class History {
public:
    /// Its tick is not confirmed, nor more than `max_ticks_ahead` past those that are.
    void add(const Entry& entry);
    void confirm(std::int64_t ticks) { confirmed_ = ticks > confirmed_ ? ticks : confirmed_; }

    std::int64_t confirmed() const { return confirmed_; }
    std::string_view bytes() const { return stream_.bytes; }

private:
    bool can_be_short(const Entry& entry) const;

    ByteWriter stream_;
    std::int64_t confirmed_ = 0;
    HistoryMark mark_;
};

/// A place in a history that may still be growing.
class HistoryReader {
public:
    /// Nothing if the next has not all come. Throws if it is not well formed.
    std::optional<Entry> next(std::string_view history);
    /// No entry after the last one is for a tick before this.
    std::int64_t confirmed() const { return mark_.confirmed; }
    /// The bytes of the entries so far.
    std::size_t offset() const { return offset_; }

private:
    std::optional<Entry> take_short(unsigned lead, std::string_view& rest) const;
    std::optional<Entry> take_long(unsigned lead, std::string_view& rest);

    std::size_t offset_ = 0;
    HistoryMark mark_;
};

} // namespace troupe::detail::net
