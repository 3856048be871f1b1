#include "yarn/program.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe::yarn {
namespace {

Index index_named(const Names& names, std::string_view wanted, const char* noun) {
    const auto found = names.find(wanted);
    if (found != names.end()) return found->second;
    std::vector<std::string> all;
    for (const auto& [name, index] : names) all.push_back(name);
    throw Error(fmt::format("there is no {} {}{}", noun, quote(wanted), suggest(wanted, all)));
}

} // namespace

std::string Program::where(Place place) const {
    return fmt::format("{}:{}", one_line(files[place.file]), place.line);
}

const Node& Program::node(std::string_view title) const {
    return nodes[index_named(node_names, title, "node")];
}

const Variable& Program::variable(std::string_view wanted) const {
    return variables[index_named(variable_names, wanted, "variable")];
}

} // namespace troupe::yarn
