#pragma once

#include "formats/reading.hpp"

#include <troupe/content/catalog.hpp>

// A gettext .po or .pot file, with all that a translator may have put in it.
namespace troupe::formats {

inline constexpr std::size_t max_po_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_po_entries = 1'000'000;

/// What is translated: msgctxt, msgid and msgid_plural.
struct PoSource {
    std::optional<std::string> context{};
    std::string text{};
    std::optional<std::string> plural{};

    /// As in `CatalogData`. No two entries of a file have the same.
    std::string key() const { return context ? *context + '\4' + text : text; }
    bool operator==(const PoSource&) const = default;
};

struct PoEntry {
    PoSource source{};
    /// At least one.
    std::vector<std::string> forms{};
    /// The lines after "#", "#." and "#:": the translator's, the developer's, and where it is used.
    std::vector<std::string> comments{};
    std::vector<std::string> hints{};
    std::vector<std::string> places{};
    /// Other than "fuzzy".
    std::vector<std::string> flags{};
    bool fuzzy = false;
    bool obsolete = false;
    /// What a fuzzy translation was made for.
    std::optional<PoSource> previous{};
    std::size_t line = 0;

    bool is_header() const { return !obsolete && !source.context && source.text.empty(); }
    /// Whether `msgfmt` takes it.
    bool is_translated() const { return !obsolete && !fuzzy && !forms.front().empty(); }
};

/// In UTF-8, whatever the header says.
struct PoFile {
    std::vector<PoEntry> entries{};
    /// The lines of comment after the last entry, whole.
    std::vector<std::string> last_comments{};

    /// Empty if it has none.
    std::string_view header() const;
    /// The header from its "nplurals=" or "plural=" on, wherever that is: as gettext finds it.
    std::string_view plural_forms() const;
};

/// Refuses what `msgfmt` cannot parse, but for a byte order mark. `file` is only for messages.
PoFile parse_po(const Path& file, std::string_view bytes);
std::string write_po(const PoFile& po);
CatalogData catalog_of(PoFile po);

/// Whether it is a .po or .pot file in the folder where a game looks for them.
bool is_translation(const Path& file);

/// The value after "charset=" in a header, as a view into it.
std::string_view charset_in(std::string_view header);

} // namespace troupe::formats
