#include "app/save_file.hpp"

#include <troupe/core/names.hpp>

namespace troupe::detail {
namespace {

Saves decode_save(const Envelope& envelope, std::string_view bytes) {
    ByteReader file(bytes);
    ByteReader contents(envelope.open(file));
    return read_saves(contents);
}

std::string encode_save(const Envelope& envelope, const Saves& saves) {
    ByteWriter out;
    write_saves(out, saves);
    return envelope.seal(out.bytes);
}

} // namespace

void write_saves(ByteWriter& out, const Saves& saves) {
    out.count(saves.all().size());
    for (const auto& [key, value] : saves.all()) {
        out.text(key);
        out.count(value.index());
        if (const auto* whole = std::get_if<std::int64_t>(&value)) out.integer(*whole);
        if (const auto* real = std::get_if<double>(&value)) out.real(*real);
        if (const auto* text = std::get_if<std::string>(&value)) out.text(*text);
        if (const auto* encoded = std::get_if<Saves::Encoded>(&value)) out.text(encoded->bytes);
    }
}

Saves read_saves(ByteReader& in) {
    Saves saves;
    for (std::size_t left = in.length(); left > 0; --left) {
        const std::string_view key = in.text();
        const std::uint64_t type = in.count(3);
        if (type == 0) saves.set(key, in.integer());
        if (type == 1) saves.set(key, in.real());
        if (type == 2) saves.set(key, in.text());
        if (type == 3) saves.put(key, Saves::Encoded{std::string(in.text())});
    }
    return saves;
}

struct SaveFile::Found {
    enum class State : std::uint8_t { missing, whole, damaged, unreadable, newer };

    std::string name;
    State state = State::missing;
    std::string fault{};
    std::string bytes{};
    std::optional<std::uint64_t> digest{}; // if it is whole
    Saves saves{};

    bool is_whole() const { return state == State::whole; }
    bool is_faulty() const { return !fault.empty(); }
};

SaveFile::Found SaveFile::examine(const StoredFiles& files, const std::string& name) const {
    using State = Found::State;
    std::optional<std::string> bytes;
    try {
        bytes = files.read(name);
        if (!bytes) return {name};
        const std::uint64_t digest = digest_of(*bytes);
        // If the backup is as it was, no other copy has saved, and this run has seen the newest.
        const bool is_known = digest == (name == name_ ? save_digest_ : backup_digest_);
        const Saves saves = is_known ? saves_ : decode_save(envelope_, *bytes);
        return {name, State::whole, "", std::move(*bytes), digest, saves};
    } catch (const Error& error) {
        if (!bytes) return {name, State::unreadable, error.what()};
        return {name, envelope_.is_newer(*bytes) ? State::newer : State::damaged,
                one_line(files.place_of(name)) + ": " + error.what()};
    }
}

SaveFile::Loaded SaveFile::load(const StoredFiles& files) {
    Loaded loaded;
    const Found save = examine(files, name_);
    const Found backup = examine(files, name_ + ".backup");
    for (const Found* found : {&save, &backup}) {
        if (found->state == Found::State::newer) throw Error(found->fault);
        if (found->is_faulty()) loaded.faults.push_back(found->fault);
        if (found->state == Found::State::unreadable) loaded.is_out_of_reach = true;
        if (!found->is_whole()) continue;
        saves_ = found->saves;
        loaded.is_out_of_reach = false;
        break;
    }
    save_digest_ = save.digest;
    backup_digest_ = backup.digest;
    loaded.saves = saves_;
    loaded.is_missing = save.state == Found::State::missing && backup.state == save.state;
    return loaded;
}

void SaveFile::begin_with(const Saves& saves) {
    saves_ = saves;
    is_owed_ = !saves.all().empty();
}

void SaveFile::store(StoredFiles& files, const SaveChanges& changes) {
    const Found save = examine(files, name_);
    const Found backup = examine(files, name_ + ".backup");
    const Found& newest = save.is_whole() ? save : backup;
    for (const Found* found : {&save, &newest}) {
        if (found->state == Found::State::newer) throw Error(found->fault);
    }
    const Saves before = newest.is_whole() ? newest.saves : saves_;
    const Saves after = changes.applied_to(before);
    const bool is_changed =
        save.is_whole() ? after.digest() != before.digest() : !changes.empty() || is_owed_;
    // One that only cannot be read stays while it may, since it may be readable next time.
    for (const Found* found : {&save, &backup}) {
        if (is_changed ? found->is_faulty() : found->state == Found::State::damaged)
            files.set_aside(found->name);
    }
    if (!is_changed) return;

    const std::string bytes = encode_save(envelope_, after);
    const std::string& older = newest.is_whole() ? newest.bytes : bytes;
    if (!backup.is_whole() || older != backup.bytes) files.write(name_ + ".backup", older);
    files.write(name_, bytes);
    saves_ = after;
    is_owed_ = false;
    save_digest_ = digest_of(bytes);
    backup_digest_ = digest_of(older);
}

} // namespace troupe::detail
