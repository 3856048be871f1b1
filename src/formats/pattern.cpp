#include "formats/pattern.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace troupe::formats {
namespace {

PCRE2_SPTR bytes_of(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

} // namespace

Pattern::Pattern(const std::string& text) {
    int error = 0;
    PCRE2_SIZE place = 0;
    code_ = {pcre2_compile(bytes_of(text), text.size(), 0, &error, &place, nullptr),
             pcre2_code_free};
    if (!code_) throw Error(quote(text) + " is not a regular expression");
}

std::size_t Pattern::group_count() const {
    std::uint32_t count = 0;
    pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
}

std::vector<std::string> Pattern::search(const std::string& subject) const {
    const std::shared_ptr<pcre2_match_context> limits(pcre2_match_context_create(nullptr),
                                                      pcre2_match_context_free);
    pcre2_set_match_limit(limits.get(), 100'000);
    const std::shared_ptr<pcre2_match_data> match(
        pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
    const int found = pcre2_match(code_.get(), bytes_of(subject), subject.size(), 0, 0, match.get(),
                                  limits.get());
    if (found == PCRE2_ERROR_NOMATCH) return {};
    if (found < 0) throw Error("takes too many steps to try on " + quote(subject));
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
    std::vector<std::string> groups(group_count());
    for (std::size_t i = 1; i <= groups.size(); ++i) {
        if (ends[2 * i] != PCRE2_UNSET)
            groups[i - 1] = subject.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
    }
    return groups;
}

} // namespace troupe::formats
