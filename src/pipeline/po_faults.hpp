#pragma once

#include "formats/po/po_file.hpp"

// What `msgfmt -c` refuses in a file that it can parse.
namespace troupe::formats {

/// Both begin with a line break or neither does, and the same for their ends.
bool has_same_line_ends(std::string_view source, std::string_view translation);

/// How many forms a rule has. Refuses one that is wrong, or that gives no form for some count.
std::size_t checked_form_count(std::string_view plural_forms);

/// Why `msgfmt -c` would refuse that entry, if it would.
std::optional<std::string> shape_fault(const PoEntry& entry, std::size_t form_count);

} // namespace troupe::formats
