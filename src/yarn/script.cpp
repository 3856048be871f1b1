#include <troupe/yarn/script.hpp>

#include "core/errors.hpp"
#include "yarn/build.hpp"
#include "yarn/datum.hpp"
#include "yarn/memory.hpp"
#include "yarn/slips.hpp"

#include <troupe/content/assets.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe {
namespace {

/// The end of the message for a file that was played alone, if it lacks a neighbour's node.
std::string advice_on_neighbors(Assets& assets, const std::string& name, std::string_view fault) {
    if (fault.find("there is no node ") == std::string_view::npos) return {};
    const std::size_t slash = name.rfind('/');
    const std::string folder = name.substr(0, slash == std::string::npos ? 0 : slash);
    for (const std::string& file : assets.list(folder, ".yarn")) {
        yarn::Build build;
        parse_file(build, {file, assets.bytes(file)});
        for (const yarn::Node& node : build.program.nodes) {
            if (fault.find("there is no node " + quote(node.title)) == std::string_view::npos)
                continue;
            return fmt::format("; {} has it, so {}", one_line(file),
                               folder.empty() ? "put both files in a folder, and play that"
                                              : "play the folder " + quote(folder));
        }
    }
    return {};
}

/// With "{$name}" for a variable, since "{0}" would be taken for that of the line's text.
std::string speaker_as_written(const yarn::Program& program, const yarn::Wording& speaker) {
    std::string text = speaker.pattern;
    std::size_t at = 0;
    for (std::size_t i = 0; i < speaker.values.size(); ++i) {
        const yarn::Expression value = speaker.values[i];
        const yarn::Term term = program.terms[value.begin];
        const bool is_variable = term.op == yarn::Op::variable && value.end == value.begin + 1;
        const std::string number = std::to_string(i);
        at = text.find('{' + number + '}', at) + 1;
        text.replace(at, number.size(), is_variable ? program.variables[term.operand].name : "...");
    }
    return text;
}

YarnScript compile_asset(Assets& assets, const std::string& name) {
    const bool is_file = lower_case(name).ends_with(".yarn");
    std::vector<YarnFile> project;
    for (const std::string& file : is_file ? std::vector{name} : assets.list(name, ".yarn"))
        project.push_back({file, assets.bytes(file)});
    if (project.empty())
        throw Error(one_line(name) + ": is not a .yarn file, or a folder that holds any");
    try {
        return {name, project};
    } catch (const Error& error) {
        if (!is_file) throw;
        throw Error(error.what() + advice_on_neighbors(assets, name, error.what()));
    }
}

} // namespace

std::string YarnFinding::message() const {
    return fmt::format("{}:{}: {}", one_line(file), line, words);
}

std::vector<YarnFinding> check_yarn(std::span<const YarnFile> project) {
    yarn::Build build = yarn::compile(project);
    note_slips(build);
    std::vector<YarnFinding> findings = std::move(build.findings);
    std::ranges::stable_sort(findings, {}, [](const YarnFinding& finding) {
        return std::pair<std::string_view, int>(finding.file, finding.line);
    });
    return findings;
}

std::vector<YarnString> yarn_strings(const YarnFile& file) {
    yarn::Build build;
    parse_file(build, file);
    build.throw_first_fault();
    std::vector<YarnString> strings;
    std::set<std::string> speakers;
    for (const yarn::Line& line : build.program.lines) {
        if (line.id.starts_with("shadow:")) continue;
        const std::string& node = build.program.nodes[line.node].title;
        const std::string& speaker = line.speaker.pattern;
        if (line.speaker.has_words() && speakers.insert(speaker).second)
            strings.push_back({.file = file.name, .line = line.place.line, .pattern = speaker});
        if (!line.text.has_words()) continue;
        strings.push_back({file.name, line.place.line, line.text.pattern, line.id,
                           speaker_as_written(build.program, line.speaker), node, line.tags});
        std::erase(strings.back().tags, line.id);
    }
    return strings;
}

YarnScript::YarnScript(Assets& assets, const std::string& name)
    : program_(assets.derived<YarnScript, compile_asset>(name)->program_), is_asset_(true) {}

YarnScript::YarnScript(const std::string& name, std::span<const YarnFile> project) {
    yarn::Build build = yarn::compile(project);
    build.throw_first_fault();
    build.program.name = name;
    build.program.key_prefix = yarn::key_prefix_for(name);
    Hasher files;
    for (const YarnFile& file : project) files.add(file.name, file.text);
    build.program.fingerprint = files.value();
    program_ = std::make_shared<const yarn::Program>(std::move(build.program));
}

const std::string& YarnScript::name() const { return program_->name; }

bool YarnScript::has_node(std::string_view title) const {
    return program_->node_names.contains(title);
}

std::string_view YarnScript::header(std::string_view title, std::string_view key) const {
    const auto* node = at_place(one_line(name()), [&] { return &program_->node(title); });
    const auto found = node->headers.find(key);
    return found != node->headers.end() ? found->second : std::string_view();
}

PlainValue YarnScript::variable(const Saves& saves, std::string_view key) const {
    return at_place(one_line(name()), [&] {
        return yarn::plain_value_of(read_variable(saves, program_->variable(key)));
    });
}

int YarnScript::visits(const Saves& saves, std::string_view title) const {
    return at_place(one_line(name()),
                    [&] { return read_visits(saves, *program_, program_->node(title).title); });
}

} // namespace troupe
