#pragma once

#include "yarn/build.hpp"
#include "yarn/cursor.hpp"

namespace troupe::yarn {

Expression parse_expression(Build& build, Cursor& in);

/// Takes "$name", and adds the variable if it is new.
Index parse_variable(Build& build, Cursor& in);

/// Takes "= 1", "to 1", "+= 1" or the like, and gives the variable's whole new value.
Expression parse_assignment(Build& build, Cursor& in, Index variable);

/// Takes "$name = 1 as number".
void parse_declaration(Build& build, Cursor& in);

/// How an operator is written.
std::string_view sign_of(Op op);

} // namespace troupe::yarn
