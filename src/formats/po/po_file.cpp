#include "formats/po/po_file.hpp"

#include "content/translation/languages.hpp"

#include <algorithm>

namespace troupe::formats {

std::string_view PoFile::header() const {
    const auto found = std::ranges::find_if(entries, &PoEntry::is_header);
    return found != entries.end() ? found->forms.front() : std::string_view();
}

std::string_view PoFile::plural_forms() const {
    const std::string_view all = header();
    return all.substr(std::min({all.find("nplurals="), all.find("plural="), all.size()}));
}

bool is_translation(const Path& file) {
    return (has_ending(file, ".po") || has_ending(file, ".pot")) &&
           file.parent_path().filename() == detail::translations_folder;
}

std::string_view charset_in(std::string_view header) {
    constexpr std::string_view label = "charset=";
    const std::size_t at = header.find(label);
    if (at == std::string_view::npos) return {};
    header.remove_prefix(at + label.size());
    return header.substr(0, header.find_first_of(" \t\n;"));
}

CatalogData catalog_of(PoFile po) {
    CatalogData catalog{std::string(po.plural_forms())};
    for (PoEntry& entry : po.entries) {
        if (entry.is_translated() && !entry.is_header())
            catalog.messages.push_back({entry.source.key(), std::move(entry.forms)});
    }
    return catalog;
}

} // namespace troupe::formats
