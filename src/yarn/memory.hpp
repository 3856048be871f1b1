#pragma once

#include "yarn/program.hpp"

#include <troupe/context/saves.hpp>

// What dialogue remembers, and the keys that it has in the saves. Players' saves hold those keys,
// so they can never change.
namespace troupe::yarn {

Datum read_variable(const Saves& saves, const Variable& variable);
void write_variable(Saves& saves, const Variable& variable, const Datum& value);

int read_visits(const Saves& saves, const Program& program, std::string_view title);
void count_visit(Saves& saves, const Program& program, const Node& node);

/// Both take `none`, which is never used.
bool is_used(const Saves& saves, const Program& program, Index once_mark);
void mark_used(Saves& saves, const Program& program, Index once_mark);

/// The same for "owl.yarn", "./owl.yarn" and the folder "owl/", so that a file can be split up.
std::string key_prefix_for(std::string script_name);

} // namespace troupe::yarn
