#include "app/recording_file.hpp"

#include "app/save_file.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
namespace {

using Kind = Event::Kind;

constexpr Envelope recording_head{"TROUPREC", "recording", 2};
constexpr char still_open = 'o';
constexpr char closed = 'W';
// An event's lead has four bits for its kind. From this one on, the rest follows in a count.
constexpr unsigned first_long_kind = 15;

// In version 1, the mouse and the last key were nobody's.
bool has_player(Kind kind, std::uint64_t version) {
    if (kind >= Kind::menus) return true;
    return kind <= (version == 1 ? Kind::pad : Kind::source) && kind != Kind::players;
}
bool is_text(Kind kind) {
    return kind == Kind::preferences || kind == Kind::slot || kind == Kind::typed ||
           kind == Kind::composing;
}
bool is_sealed(Kind kind) { return kind == Kind::checksum || kind == Kind::end; }
int numbers_of(Kind kind) {
    if (kind > Kind::source) return kind == Kind::menus ? 1 : 0;
    return kind == Kind::edges || kind == Kind::mouse ? 2 : 1;
}

std::string encode_head(const Recording& recording) {
    ByteWriter out;
    out.text(recording.engine);
    out.text(recording.game);
    out.fixed(recording.start.seed);
    out.count(static_cast<std::uint64_t>(recording.rate));
    out.count(recording.actions.size());
    for (const std::string& action : recording.actions) out.text(action);
    write_saves(out, recording.start.saves);
    write_saves(out, recording.start.preferences.table());
    out.text(encode(recording.start.flags));
    for (const StoredSlot& slot : recording.start.slots) write_slot(out, slot);
    return recording_head.seal(out.bytes);
}

Recording decode_head(ByteReader in, std::uint64_t version) {
    Recording recording;
    recording.engine = in.text();
    recording.game = in.text();
    recording.start.seed = in.fixed();
    recording.rate = static_cast<int>(in.count(1000));
    for (auto left = in.count(64); left > 0; --left) recording.actions.emplace_back(in.text());
    RunStart& start = recording.start;
    start.saves = read_saves(in);
    start.preferences =
        version == 1 ? Preferences::take_from(start.saves) : Preferences(read_saves(in));
    if (version > 1) start.flags = decode<FlagValues>(in.text(), "flags");
    while (version > 1 && !in.rest().empty()) start.slots.push_back(read_slot(in));
    return recording;
}

Event decode_event(ByteReader& in, std::int64_t tick, std::uint64_t version) {
    const std::uint64_t lead = in.count(static_cast<std::uint64_t>(max_recorded_ticks - tick) << 4);
    const std::uint64_t kind = (lead & 15) + ((lead & 15) == first_long_kind ? in.count(200) : 0);
    Event event{tick + static_cast<std::int64_t>(lead >> 4), static_cast<Kind>(kind)};
    if (event.kind > Kind::composing) throw Error("is damaged: it has an unknown kind of event");
    if (has_player(event.kind, version)) event.player = static_cast<std::uint8_t>(in.fixed(1));
    if (numbers_of(event.kind) > 0) event.first = in.count();
    if (numbers_of(event.kind) > 1) event.second = in.count();
    if (event.kind == Kind::checksum) {
        event.first = in.fixed(4);
        event.second = in.fixed(4);
    } else if (event.kind == Kind::asset) {
        event.text = in.text();
        event.first = in.fixed();
    } else if (is_text(event.kind)) {
        event.text = in.text();
    }
    return event;
}

std::uint64_t seal_of(std::string_view bytes) { return digest_of(bytes) & 0xffffffff; }

// True if it came to the end mark.
bool decode_events(ByteReader& in, Recording& recording, std::uint64_t version) {
    std::string_view unsealed = in.rest();
    for (std::int64_t tick = 0; !in.rest().empty();) {
        Event event = decode_event(in, tick, version);
        tick = event.tick;
        if (is_sealed(event.kind)) {
            unsealed.remove_suffix(in.rest().size());
            if (in.fixed(4) != seal_of(unsealed))
                throw Error(fmt::format("is damaged after tick {}", recording.ticks));
            unsealed = in.rest();
            recording.ticks = tick;
        }
        if (event.kind == Kind::end) return true;
        recording.events.push_back(std::move(event));
    }
    return false;
}

} // namespace

Recording decode_recording(std::string_view bytes) {
    ByteReader in(bytes);
    const ByteReader head(recording_head.open(in));
    const std::uint64_t version = ByteReader(bytes.substr(recording_head.magic.size())).count();
    Recording recording = decode_head(head, version);
    const char state = in.take(1)[0];
    if (state != closed && state != still_open) throw Error("is damaged after its heading");
    bool ended = false;
    try {
        ended = decode_events(in, recording, version);
    } catch (const CutOff&) {
        if (state == closed) throw; // otherwise a full disk or a power cut tore the last write
    }
    if (state == closed && !ended) throw CutOff();
    if (ended && !in.rest().empty()) throw Error("is damaged: it goes on after its end");
    // Input is written before its tick runs, so the input is known up to the next checksum. Playing
    // that far meets whatever ended the run.
    recording.cut_short = !ended;
    if (!ended) recording.ticks += recording.rate;
    return recording;
}

Recording read_recording(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    return at_place(one_line(path.generic_string()), [&] { return decode_recording(bytes); });
}

RecordingFile::RecordingFile(std::filesystem::path path, const Recording& recording)
    : path_(std::move(path)) {
    const std::string head = encode_head(recording);
    state_at_ = std::ssize(head);
    write_file(path_, "");
    file_.open(path_, std::ios::binary);
    file_ << head << still_open;
    add_new_events(recording);
    flush();
}

void RecordingFile::write(const Event& event) {
    ByteWriter& out = unsealed_;
    const std::size_t start = out.bytes.size();
    const auto kind = static_cast<unsigned>(event.kind);
    out.count(static_cast<std::uint64_t>(event.tick - tick_) << 4 |
              std::min(kind, first_long_kind));
    if (kind >= first_long_kind) out.count(kind - first_long_kind);
    tick_ = event.tick;
    if (has_player(event.kind, recording_head.version)) out.fixed(event.player, 1);
    if (numbers_of(event.kind) > 0) out.count(event.first);
    if (numbers_of(event.kind) > 1) out.count(event.second);
    if (event.kind == Kind::checksum) {
        out.fixed(event.first, 4);
        out.fixed(event.second, 4);
    } else if (event.kind == Kind::asset) {
        out.text(event.text);
        out.fixed(event.first);
    } else if (is_text(event.kind)) {
        out.text(event.text);
    }
    if (is_sealed(event.kind)) out.fixed(seal_of(out.bytes), 4);
    file_ << std::string_view(out.bytes).substr(start);
    if (is_sealed(event.kind)) out.bytes.clear();
}

void RecordingFile::flush() {
    if (!file_.flush()) fail_to_write(path_);
}

void RecordingFile::add_new_events(const Recording& recording) {
    if (events_written_ == recording.events.size()) return;
    while (events_written_ < recording.events.size()) write(recording.events[events_written_++]);
    flush();
}

void RecordingFile::finish(const Recording& recording) {
    add_new_events(recording);
    write({recording.ticks, Kind::end});
    flush();
    file_.seekp(state_at_) << closed << std::flush; // a pipe cannot seek, and needs no mark
}

} // namespace troupe::detail
