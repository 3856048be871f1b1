#include "yarn/slips.hpp"

#include "yarn/cursor.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::yarn {
namespace {

constexpr std::size_t max_name_comparisons = 1'000'000;

std::optional<std::string> nearest_keyword(std::string_view name) {
    static const std::vector<std::string> keywords{"if",      "elseif", "else", "endif",   "once",
                                                   "endonce", "set",    "call", "declare", "jump",
                                                   "detour",  "return", "stop", "wait"};
    if (std::ranges::count(keywords, name) > 0) return {};
    return is_same_name(name, "elif") ? "elseif" : near_miss(name, keywords);
}

void note_command(Build& build, const Instruction& instruction) {
    const std::string_view text = build.program.commands[instruction.operand].texts.front();
    const std::string_view name = text.substr(0, text.find_first_of(" \t"));
    const std::string_view rest = trimmed(text.substr(name.size()));
    const auto near = nearest_keyword(name);
    const bool has_its_arguments = (near == "set" && rest.starts_with('$')) ||
                                   (near == "jump" && build.program.node_names.contains(rest));
    if (!near || !(has_its_arguments || meant_keyword(name))) return;
    build.note(instruction.place,
               fmt::format("<<{}>> is taken for a command of the game's; did you mean <<{}>>?",
                           one_line(name), *near));
}

void note_variables(Build& build) {
    const Program& program = build.program;
    std::vector<bool> is_given(program.variables.size());
    for (const Instruction& instruction : program.code) {
        if (instruction.action == Action::set) is_given[instruction.operand] = true;
    }
    std::vector<std::string> given;
    std::vector<const Variable*> only_read;
    for (std::size_t i = 0; i < program.variables.size(); ++i) {
        const Variable& variable = program.variables[i];
        if (is_given[i] || variable.is_declared) {
            given.push_back(variable.name);
        } else {
            only_read.push_back(&variable);
        }
    }
    only_read.resize(std::min(only_read.size(), max_name_comparisons / (given.size() + 1)));
    for (const Variable* variable : only_read) {
        const auto near = near_miss(variable->name, given);
        // $x is no slip for $y.
        if (!near || (variable->name.size() < 4 && !is_same_name(*near, variable->name))) continue;
        build.note(variable->place, fmt::format("{} is never declared or set; did you mean {}?",
                                                one_line(variable->name), one_line(*near)));
    }
}

} // namespace

std::optional<std::string> meant_keyword(std::string_view name) {
    auto near = nearest_keyword(name);
    if (!near || near->size() > 4) return near;
    // Another letter in a short word, or two more, make an ordinary one: shop, sit, fall, recall.
    const bool is_other_word = name.size() == near->size()
                                   ? !std::ranges::is_permutation(lower_case(name), *near)
                                   : name.size() > near->size() + 1;
    if (is_other_word || name.size() < 2) return {};
    return near;
}

void note_slips(Build& build) {
    for (const Instruction& instruction : build.program.code) {
        if (instruction.action == Action::command) note_command(build, instruction);
    }
    note_variables(build);
}

} // namespace troupe::yarn
