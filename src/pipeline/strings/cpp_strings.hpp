#pragma once

#include "formats/po/po_file.hpp"

namespace troupe::formats {

/// One use of a string that is to be translated.
struct FoundString {
    PoSource source{};
    /// "main.cpp:12".
    std::string place{};
    /// For the translator, a line each.
    std::vector<std::string> hints{};
};

/// What `translatable_table` was given.
struct FoundTable {
    std::string file{};
    std::vector<std::string> columns{};
    std::string place{};
};

struct CppStrings {
    std::vector<FoundString> strings;
    std::vector<FoundTable> tables;
    /// Every name in the code, which tells what it uses of the engine.
    std::set<std::string> words;
};

/// The literals in calls of `tr`, `translatable` and their kin. Notes the calls that cannot work.
CppStrings find_cpp_strings(const std::string& file, std::string_view code, Findings& findings);

} // namespace troupe::formats
