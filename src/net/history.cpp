#include "net/history.hpp"

#include "net/stream.hpp"

namespace troupe::detail::net {
namespace {

constexpr std::size_t max_entry_head = 16;
constexpr auto entry_kinds = static_cast<unsigned>(Entry::Kind::returned) + 1;

// A stick that moves makes an input in every tick, and those have a head of one byte: these two
// bits, three for the size and three for the seat.
constexpr unsigned short_bit = 0x80;
constexpr unsigned press_bit = 0x40;
constexpr std::size_t max_short_bytes = 8;
// Only a long one tells what is confirmed, which a machine that is catching up must know.
constexpr std::int64_t max_untold_ticks = 32;
static_assert(max_seats == 8);

} // namespace

std::string name_of(const Entry& entry) {
    const std::string name = clean_name(entry.bytes);
    return name.empty() ? "Player " + std::to_string(entry.seat + 1) : name;
}

bool History::can_be_short(const Entry& entry) const {
    return (entry.kind == Entry::Kind::input || entry.kind == Entry::Kind::press) &&
           !entry.bytes.empty() && entry.bytes.size() <= max_short_bytes &&
           entry.tick == mark_.ticks[static_cast<std::size_t>(entry.seat)] + 1 &&
           entry.tick - mark_.confirmed <= max_ticks_ahead &&
           confirmed_ - mark_.confirmed <= max_untold_ticks;
}

void History::add(const Entry& entry) {
    const auto seat = static_cast<std::size_t>(entry.seat);
    if (can_be_short(entry)) {
        const unsigned press = entry.kind == Entry::Kind::press ? press_bit : 0;
        stream_.fixed(short_bit | press | (entry.bytes.size() - 1) << 3 | seat, 1);
        stream_.bytes += entry.bytes;
    } else {
        stream_.fixed(static_cast<std::size_t>(entry.kind) << 3 | seat, 1);
        ByteWriter out;
        out.count(static_cast<std::uint64_t>(confirmed_ - mark_.confirmed));
        out.count(static_cast<std::uint64_t>(entry.tick - confirmed_));
        out.bytes += entry.bytes;
        stream_.text(out.bytes);
        mark_.confirmed = confirmed_;
    }
    mark_.ticks[seat] = entry.tick;
}

std::optional<Entry> HistoryReader::next(std::string_view history) {
    if (offset_ == history.size()) return {};
    const unsigned lead = static_cast<unsigned char>(history[offset_]);
    std::string_view rest = history.substr(offset_ + 1);
    const std::optional<Entry> entry =
        (lead & short_bit) != 0 ? take_short(lead, rest) : take_long(lead, rest);
    if (!entry) return {};
    mark_.ticks[lead & 7] = entry->tick;
    offset_ = history.size() - rest.size();
    return entry;
}

std::optional<Entry> HistoryReader::take_short(unsigned lead, std::string_view& rest) const {
    const std::int64_t tick = mark_.ticks[lead & 7] + 1;
    if (tick < mark_.confirmed || tick > mark_.confirmed + max_ticks_ahead)
        throw Error("is damaged: an entry is for a tick that is not open");
    const std::size_t size = (lead >> 3 & 7) + 1;
    if (rest.size() < size) return {};
    const std::string_view bytes = rest.substr(0, size);
    rest.remove_prefix(size);
    return Entry{(lead & press_bit) != 0 ? Entry::Kind::press : Entry::Kind::input,
                 static_cast<int>(lead & 7), tick, bytes};
}

std::optional<Entry> HistoryReader::take_long(unsigned lead, std::string_view& rest) {
    if (lead >> 3 >= entry_kinds) throw Error("is damaged: it has an unknown kind of entry");
    const auto record = take_record(rest, max_message_bytes + max_entry_head);
    if (!record) return {};
    ByteReader in(*record);
    const std::uint64_t step = in.count(max_tick - static_cast<std::uint64_t>(mark_.confirmed));
    const auto ahead = static_cast<std::int64_t>(in.count(max_ticks_ahead));
    mark_.confirmed += static_cast<std::int64_t>(step);
    return Entry{static_cast<Entry::Kind>(lead >> 3), static_cast<int>(lead & 7),
                 mark_.confirmed + ahead, in.rest()};
}

} // namespace troupe::detail::net
