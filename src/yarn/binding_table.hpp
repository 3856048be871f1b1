#pragma once

#include "yarn/program.hpp"

#include <troupe/yarn/bindings.hpp>

namespace troupe::yarn {

struct BindingTable {
    using ByName = std::map<std::string, Binding, std::less<>>;

    ByName functions;
    ByName commands;
    void (*other_commands)(Context&, const YarnCommand&) = nullptr;
    Stage& (*stage)(Context&) = nullptr;

    /// Both refuse a name that the game has not bound, and arguments that do not fit.
    Datum call(Context& ctx, const Function& function, std::span<const Datum> arguments) const;
    /// Gives what there is to wait for, which may have no steps.
    Sequence call(Context& ctx, const YarnCommand& command) const;
};

} // namespace troupe::yarn
