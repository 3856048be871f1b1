#pragma once

#include "substitute.hpp"

#include <fmt/core.h>

// Any text, in quotes, as a source file must spell it.
namespace troupe::tool {

inline std::string cpp_literal(const std::string& text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) literal += '\\';
        literal += code < ' ' ? fmt::format("\\{:03o}", code) : std::string(1, c);
    }
    return literal + '"';
}

inline std::string cmake_literal(const std::string& text) {
    return '"' + substitute(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}, {";", "\\;"}}) +
           '"';
}

} // namespace troupe::tool
