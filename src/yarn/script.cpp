#include <troupe/yarn/script.hpp>

#include "core/errors.hpp"
#include "yarn/build.hpp"
#include "yarn/datum.hpp"
#include "yarn/memory.hpp"

#include <troupe/content/assets.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe {
namespace {

YarnScript compile_asset(Assets& assets, const std::string& name) {
    const bool is_file = lower_case(name).ends_with(".yarn");
    std::vector<YarnFile> project;
    for (const std::string& file : is_file ? std::vector{name} : assets.list(name, ".yarn"))
        project.push_back({file, assets.bytes(file)});
    if (project.empty())
        throw Error(one_line(name) + ": is not a .yarn file, or a folder that holds any");
    return {name, project};
}

} // namespace

std::string YarnFinding::message() const {
    return fmt::format("{}:{}: {}", one_line(file), line, words);
}

std::vector<YarnFinding> check_yarn(std::span<const YarnFile> project) {
    std::vector<YarnFinding> findings = yarn::compile(project).findings;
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
        strings.push_back(
            {file.name, line.place.line, line.text.pattern, line.id, speaker, node, line.tags});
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
