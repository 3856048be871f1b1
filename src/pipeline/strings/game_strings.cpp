#include "pipeline/strings/game_strings.hpp"

#include "content/data/cells.hpp"
#include "content/data/read_data.hpp"
#include "formats/ignore_rules.hpp"
#include "formats/json_data.hpp"
#include "pipeline/po_faults.hpp"
#include "pipeline/strings/cpp_strings.hpp"
#include "pipeline/strings/engine_strings.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/markup.hpp>
#include <troupe/text/utf8.hpp>
#include <troupe/yarn/script.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace troupe::formats {
namespace {

bool is_cpp_file(const Path& file) {
    return std::ranges::any_of(std::array{".cpp", ".cc", ".cxx", ".cppm", ".ixx", ".hpp", ".hh",
                                          ".hxx", ".h", ".inl", ".ipp"},
                               [&](std::string_view ending) { return has_ending(file, ending); });
}

/// Not what is hidden or built, nor a copy of the engine.
std::set<Path> cpp_files_under(const Path& code) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::is_regular_file(code, error)) return {code};
    std::set<Path> files;
    for (fs::recursive_directory_iterator at(code, error), end; at != end; at.increment(error)) {
        const Path& path = at->path();
        std::error_code ignored;
        if (at->is_regular_file(ignored)) {
            if (is_cpp_file(path) && !is_hidden(path)) files.insert(path);
        } else if (is_hidden(path) || (at.depth() == 0 && path.filename() == "build") ||
                   fs::exists(path / "CMakeCache.txt", ignored) ||
                   fs::exists(path / "include/troupe/troupe.hpp", ignored)) {
            at.disable_recursion_pending();
        }
    }
    if (error) throw Error(one_line(code.generic_string()) + ": " + lower_case(error.message()));
    return files;
}

class StringGatherer {
public:
    StringGatherer(Path project, Path assets, Findings& findings)
        : project_(std::move(project)), assets_(std::move(assets)), findings_(findings) {}

    void read_code(const Path& file) {
        CppStrings found = find_cpp_strings(name_of(file), read_text_file(file), findings_);
        for (const FoundString& string : found.strings) add(string);
        for (const FoundTable& table : found.tables) {
            findings_.attempt([&] { at_place(one_line(table.place), [&] { read_table(table); }); });
        }
        words_.merge(found.words);
    }

    void read_script(const Path& file) {
        for (const YarnString& line : yarn_strings({name_of(file), read_file(file)})) {
            FoundString found{{.text = line.pattern}, fmt::format("{}:{}", line.file, line.line)};
            if (!line.context.empty()) found.source.context = line.context;
            std::string hint = line.node.empty() ? "A speaker's name" : "In " + line.node;
            if (!line.speaker.empty()) hint += ", said by " + line.speaker;
            for (const std::string& tag : line.tags) hint += " #" + tag;
            found.hints.push_back(std::move(hint));
            add(found);
        }
    }

    /// After all of the code.
    void add_engine_strings() {
        for (const FoundString& string : engine_strings(words_)) add(string);
    }

    std::vector<PoEntry> entries;

private:
    std::string name_of(const Path& file) const {
        return file.lexically_proximate(project_).generic_string();
    }

    void read_table(const FoundTable& table) {
        const Path file = resolve(assets_ / ".", table.file);
        const std::string name = name_of(file);
        const std::string text = read_text_file(file);
        const bool is_csv = detail::is_csv_name(name);
        const JsonValue json = is_csv ? JsonValue() : parse_json_data(name, text);
        for (const std::string& column : table.columns) {
            if (is_csv) {
                read_column(name, text, column);
            } else if (!read_key(name, json, column, false)) {
                throw Error(one_line(name) + ": has no key " + quote(column));
            }
        }
    }

    void read_column(const std::string& name, std::string_view text, const std::string& column) {
        const std::string field = detail::folded_name(column);
        detail::read_csv(name, text, [&](detail::ValueSource& source) {
            source.list(SIZE_MAX, [&](std::size_t /*row*/) {
                source.record(field.c_str(), [&](std::size_t /*field*/) {
                    add({{.text = source.text()}, name, {"The column " + quote(column)}});
                });
            });
        });
    }

    /// At any depth, and each text of an array. False if the key is nowhere.
    bool read_key(const std::string& name, const JsonValue& value, const std::string& key,
                  bool is_inside) {
        bool found = is_inside || detail::folded_name(value.key) == detail::folded_name(key);
        if (found && value.kind == JsonValue::Kind::text && !value.text.empty())
            add({{.text = value.text},
                 fmt::format("{}:{}", name, value.line),
                 {"The key " + quote(key)}});
        const bool has_texts = found && value.kind == JsonValue::Kind::array;
        for (const JsonValue& item : value.items)
            found = read_key(name, item, key, has_texts) || found;
        return found;
    }

    void add(const FoundString& found) {
        findings_.attempt([&] { at_place(one_line(found.place), [&] { add_checked(found); }); });
    }

    void add_checked(const FoundString& found) {
        const auto& [context, text, plural] = found.source;
        const std::string all = context.value_or("") + ' ' + text + ' ' + plural.value_or("");
        if (valid_utf8_length(all) < all.size())
            throw Error("a text is not UTF-8; save the file so");
        if (all.find_first_of(std::string_view("\0\4", 2)) != std::string::npos)
            throw Error("a .po file cannot hold the bytes 0 and 4");
        placeholders_in(text);
        if (plural) placeholders_in(*plural);
        if (plural && !has_same_line_ends(text, *plural))
            throw Error("both singular and plural must begin or end with \\n, or neither");

        const std::size_t index =
            indices_.emplace(found.source.key(), entries.size()).first->second;
        if (index == entries.size()) entries.push_back({found.source, {""}});
        PoEntry& entry = entries[index];
        if (plural && entry.source.plural.value_or(*plural) != *plural) {
            throw Error(fmt::format("{} has another plural at {}; give one of them a context",
                                    quote(text), one_line(entry.places.front())));
        }
        if (plural) entry.source.plural = plural;
        const auto is_first = [&](char kind, const std::string& line) {
            return lines_.insert(fmt::format("{}{}{}", index, kind, line)).second;
        };
        if (is_first(':', found.place)) entry.places.push_back(one_line(found.place));
        for (const std::string& hint : found.hints) {
            if (is_first('.', hint)) entry.hints.push_back(hint);
        }
    }

    Path project_;
    Path assets_;
    Findings& findings_;
    std::unordered_map<std::string, std::size_t> indices_;
    std::set<std::string> lines_; // each entry's places and hints so far
    std::set<std::string> words_;
};

} // namespace

std::vector<PoEntry> find_game_strings(const Path& code, const Path& assets, Findings& findings) {
    const Path start = std::filesystem::absolute(code).lexically_normal();
    std::error_code ignored;
    StringGatherer gatherer(std::filesystem::is_directory(start, ignored) ? start
                                                                          : start.parent_path(),
                            std::filesystem::absolute(assets).lexically_normal(), findings);
    for (const Path& file : cpp_files_under(start))
        findings.attempt([&] { gatherer.read_code(file); });
    const Path folder = std::filesystem::absolute(assets).lexically_normal();
    for (const Path& file : std::filesystem::is_directory(folder, ignored)
                                ? IgnoreRules(folder).files_under(folder)
                                : std::set<Path>()) {
        if (has_ending(file, ".yarn")) findings.attempt([&] { gatherer.read_script(file); });
    }
    gatherer.add_engine_strings();
    return std::move(gatherer.entries);
}

} // namespace troupe::formats
