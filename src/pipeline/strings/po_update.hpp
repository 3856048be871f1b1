#pragma once

#include "formats/po/po_file.hpp"

namespace troupe::formats {

/// A .pot file of those strings.
PoFile po_template(const std::vector<PoEntry>& strings);

/// A translation with just those strings, in their order, and then as obsolete entries whatever
/// else a translator has worked on. A translation that may no longer fit becomes fuzzy. `file`
/// gives the language, and an empty `old` begins a new one. Refuses a wrong Plural-Forms.
PoFile updated_po(const Path& file, PoFile old, const std::vector<PoEntry>& strings,
                  Findings& findings);

} // namespace troupe::formats
