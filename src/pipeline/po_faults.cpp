#include "pipeline/po_faults.hpp"

#include "content/translation/plural_forms.hpp"

#include <fmt/core.h>

namespace troupe::formats {

bool has_same_line_ends(std::string_view source, std::string_view translation) {
    return source.starts_with('\n') == translation.starts_with('\n') &&
           source.ends_with('\n') == translation.ends_with('\n');
}

std::size_t checked_form_count(std::string_view plural_forms) {
    const detail::PluralForms rule(plural_forms);
    for (std::uint64_t n = 0; n <= 1000; ++n) {
        const auto form = rule.form_for(n);
        if (!form) throw Error(fmt::format("Plural-Forms: divides by zero for n = {}", n));
        if (*form < rule.count()) continue;
        throw Error(fmt::format("Plural-Forms: gives form {} for n = {}, but nplurals is {}",
                                static_cast<std::int64_t>(*form), n, rule.count()));
    }
    return rule.count();
}

std::optional<std::string> shape_fault(const PoEntry& entry, std::size_t form_count) {
    if (!entry.is_translated() || entry.source.text.empty()) return {};
    if (entry.source.plural && entry.forms.size() != form_count)
        return fmt::format("Plural-Forms asks for {} forms, not {}", form_count,
                           entry.forms.size());
    for (const std::string& form : entry.forms) {
        if (!has_same_line_ends(entry.source.text, form))
            return "both it and its translation must begin or end with \\n, or neither";
    }
    return {};
}

} // namespace troupe::formats
