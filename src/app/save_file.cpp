#include "app/save_file.hpp"

#include "app/report.hpp"
#include "core/errors.hpp"
#include "platform/storage.hpp"

#include <troupe/core/names.hpp>

namespace troupe::detail {
namespace {

constexpr Envelope save_envelope{"TROUPSAV", "save", 1};

Saves decode_save(std::string_view bytes) {
    ByteReader file(bytes);
    ByteReader contents(save_envelope.open(file));
    return read_saves(contents);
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
    }
}

Saves read_saves(ByteReader& in) {
    Saves saves;
    for (std::size_t left = in.length(); left > 0; --left) {
        const std::string_view key = in.text();
        const std::uint64_t type = in.count(2);
        if (type == 0) saves.set(key, in.integer());
        if (type == 1) saves.set(key, in.real());
        if (type == 2) saves.set(key, in.text());
    }
    return saves;
}

Saves SaveFile::load() {
    for (const char* name : {"save", "save.backup"}) {
        const std::filesystem::path path = folder_ / name;
        const std::optional<std::string> bytes = kept_file(path);
        if (!bytes) continue;
        try {
            Saves saves = at_place(one_line(path.string()), [&] { return decode_save(*bytes); });
            last_whole_ = *bytes;
            return saves;
        } catch (const Error& error) {
            if (save_envelope.is_newer(*bytes)) throw;
            warn(std::string(error.what()) + ", so it is not used");
        }
        try {
            keep_file(path.string() + ".damaged", *bytes);
        } catch (const Error& error) {
            warn(error.what());
        }
    }
    return {};
}

void SaveFile::store(const Saves& saves) {
    ByteWriter out;
    write_saves(out, saves);
    std::string bytes = save_envelope.seal(out.bytes);
    keep_file(folder_ / "save.backup", last_whole_.empty() ? bytes : last_whole_);
    keep_file(folder_ / "save", bytes);
    last_whole_ = std::move(bytes);
}

std::string folder_name(std::string_view text) {
    std::string name;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        const bool unsafe =
            code < ' ' || std::string_view(R"(/\:*?"<>|%.)").find(c) != std::string::npos;
        name += unsafe ? fmt::format("%{:02X}", code) : std::string(1, c);
    }
    if (!name.empty() && name.size() <= 200) return name;
    return fmt::format("%{:016x}", digest_of(text));
}

} // namespace troupe::detail
