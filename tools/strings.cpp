#include "commands.hpp"
#include "substitute.hpp"

#include "content/translation/languages.hpp"
#include "pipeline/strings/game_strings.hpp"
#include "pipeline/strings/po_update.hpp"

#include <troupe/core/names.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace troupe::tool {
namespace {

using formats::PoEntry;
using formats::PoFile;

/// Whatever happens, the file is whole: the old one or the new.
void replace_file(const formats::Path& file, std::string_view bytes) {
    namespace fs = std::filesystem;
    const fs::path target = fs::weakly_canonical(file);
    const fs::path draft =
        target.parent_path() / fmt::format(".{}.{}.draft", target.filename().string(), getpid());
    std::error_code ignored;
    try {
        write_file(draft, bytes);
        const int written = open(draft.c_str(), O_RDONLY | O_CLOEXEC);
        const bool is_stored = fsync(written) == 0 || errno == EINVAL;
        close(written);
        if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), ignored);
        if (!is_stored || std::rename(draft.c_str(), target.c_str()) != 0) fail_to_write(file);
    } catch (...) {
        fs::remove(draft, ignored);
        throw;
    }
}

struct PoChange {
    formats::Path file;
    /// Empty if it stays as it is.
    std::string bytes;
    std::string summary;
};

// A file that would say the same keeps the layout that its editor gave it.
PoChange plan_translation(const formats::Path& file, const std::vector<PoEntry>& strings,
                          formats::Findings& findings) {
    const std::string bytes = std::filesystem::exists(file) ? read_file(file) : "";
    const PoFile old = formats::parse_po(file, bytes);
    const PoFile po = formats::updated_po(file, old, strings, findings);
    std::string text = write_po(po);
    if (text == write_po(old) && !bytes.starts_with("\xef\xbb\xbf")) text.clear();
    if (bytes.find("\r\n") != std::string::npos) text = substitute(text, {{"\n", "\r\n"}});

    const auto count = [&](auto counts) {
        return std::count_if(po.entries.begin() + 1, po.entries.end(), counts);
    };
    return {file, text,
            fmt::format("{} of {} translated, {} fuzzy, {} obsolete",
                        count([](const PoEntry& entry) { return entry.is_translated(); }),
                        strings.size(),
                        count([](const PoEntry& entry) { return entry.fuzzy && !entry.obsolete; }),
                        count([](const PoEntry& entry) { return entry.obsolete; }))};
}

PoChange plan_template(const formats::Path& file, const std::vector<PoEntry>& strings) {
    std::string text = write_po(formats::po_template(strings));
    if (std::filesystem::exists(file) && substitute(read_file(file), {{"\r\n", "\n"}}) == text)
        text.clear();
    return {file, text, fmt::format("{} string{}", strings.size(), strings.size() == 1 ? "" : "s")};
}

std::set<formats::Path> po_files(const formats::Path& folder,
                                 const std::vector<std::string>& added) {
    std::set<formats::Path> files;
    if (std::filesystem::exists(folder)) files = formats::files_under(folder);
    std::erase_if(files, [&](const formats::Path& file) {
        return !formats::has_ending(file, ".po") || file.parent_path() != folder;
    });
    for (const std::string& written : added) {
        const std::string tag = detail::language_tag(written);
        if (!detail::is_language_tag(tag))
            throw Error("--add: " + quote(written) + " is no language's code, such as ru or pt_BR");
        const auto is_it = [&](const formats::Path& file) {
            return detail::language_tag(file.stem().string()) == tag;
        };
        if (std::ranges::none_of(files, is_it)) files.insert(folder / (tag + ".po"));
    }
    return files;
}

formats::Path assets_for(const StringsRequest& request) {
    const formats::Path code = request.folder;
    if (!request.assets.empty()) return request.assets;
    if (std::filesystem::is_directory(code / "assets")) return code / "assets";
    throw Error(one_line(request.folder) +
                ": has no folder \"assets\"; make it, or name the game's with --assets");
}

} // namespace

int strings(const StringsRequest& request) {
    const formats::Path assets = assets_for(request);
    const formats::Path folder = (assets / detail::translations_folder).lexically_normal();
    formats::Findings findings(formats::Findings::Mode::collect);
    const std::vector<PoEntry> found = formats::find_game_strings(request.folder, assets, findings);
    std::vector<PoChange> changes{plan_template(folder / formats::po_template_name, found)};
    for (const formats::Path& file : po_files(folder, request.added))
        findings.attempt([&] { changes.push_back(plan_translation(file, found, findings)); });

    for (const std::string& fault : findings.faults()) fmt::print(stderr, "{}\n", fault);
    if (!findings.faults().empty()) throw Error("no file was changed");
    for (const std::string& note : findings.notes()) fmt::print(stderr, "note: {}\n", note);
    for (const auto& [file, bytes, summary] : changes) {
        if (!bytes.empty()) replace_file(file, bytes);
        fmt::print("{}: {}{}\n", one_line(file.generic_string()), summary,
                   bytes.empty() ? " (unchanged)" : "");
    }
    return 0;
}

} // namespace troupe::tool
