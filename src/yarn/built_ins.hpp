#pragma once

#include "yarn/program.hpp"

#include <span>

namespace troupe {
class Context;
} // namespace troupe

namespace troupe::yarn {

struct BuiltInCall {
    Context& ctx;
    const Program& program;
    /// Of the parameters' types.
    std::span<const Datum> arguments;

    double number(std::size_t index = 0) const { return std::get<double>(arguments[index]); }
    const std::string& string() const { return std::get<std::string>(arguments[0]); }
};

/// One of Yarn's own functions.
struct BuiltIn {
    std::string_view name;
    std::vector<Type> parameters;
    Type result;
    Datum (*call)(const BuiltInCall&);
};

std::span<const BuiltIn> built_ins();
/// Its index, or `none`.
Index find_built_in(std::string_view name);

/// "1 argument".
std::string arguments_text(std::size_t count);

} // namespace troupe::yarn
