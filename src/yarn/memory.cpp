#include "yarn/memory.hpp"

#include "core/notes.hpp"
#include "yarn/datum.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <limits>

namespace troupe::yarn {
namespace {

std::string visits_key(const Program& program, std::string_view title) {
    return (program.key_prefix + "visits/").append(title);
}

} // namespace

Datum read_variable(const Saves& saves, const Variable& variable) {
    const Saves::Stored* stored = saves.all().value_of(variable.name);
    if (stored == nullptr) return variable.first_value;
    const Type type = type_of(variable.first_value);
    const auto* text = std::get_if<std::string>(stored);
    if (text != nullptr && type == Type::string) return *text;
    if (std::holds_alternative<std::int64_t>(*stored) || std::holds_alternative<double>(*stored)) {
        const double number = saves.get(variable.name, 0.0);
        if (type == Type::number) return narrowed(number);
        if (type == Type::boolean) return number != 0;
    }
    // A writer has changed its type, and that must not shut a player out of their old save.
    detail::note_once(fmt::format("saves: {} is not {}, as its script has it, so it starts afresh",
                                  quote(variable.name), noun_for(type)));
    return variable.first_value;
}

void write_variable(Saves& saves, const Variable& variable, const Datum& value) {
    std::visit([&](const auto& held) { saves.set(variable.name, held); },
               plain_value_of(value).held());
}

int read_visits(const Saves& saves, const Program& program, std::string_view title) {
    return saves.get(visits_key(program, title), 0);
}

void count_visit(Saves& saves, const Program& program, const Node& node) {
    if (!node.counts_visits) return;
    const std::string key = visits_key(program, node.title);
    saves.set(key, std::min(saves.get(key, 0), std::numeric_limits<int>::max() - 1) + 1);
}

bool is_used(const Saves& saves, const Program& program, Index once_mark) {
    if (once_mark == none) return false;
    const OnceMark& mark = program.once_marks[once_mark];
    if (!mark.by_tag.empty() && saves.has(program.key_prefix + mark.by_tag)) return true;
    // Lines with the same words can change places, so this counts only if no other tag made it.
    const std::string key = program.key_prefix + mark.by_text;
    return saves.has(key) && (mark.by_tag.empty() || saves.get(key, "").empty());
}

void mark_used(Saves& saves, const Program& program, Index once_mark) {
    if (once_mark == none) return;
    const OnceMark& mark = program.once_marks[once_mark];
    saves.set(program.key_prefix + mark.by_text, mark.by_tag);
    if (!mark.by_tag.empty()) saves.set(program.key_prefix + mark.by_tag, "");
}

std::string key_prefix_for(std::string script_name) {
    std::ranges::replace(script_name, '\\', '/');
    if (lower_case(script_name).ends_with(".yarn")) script_name.resize(script_name.size() - 5);
    return std::filesystem::path("yarn/" + script_name + "/").lexically_normal().generic_string();
}

} // namespace troupe::yarn
