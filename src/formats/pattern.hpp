#pragma once

#include <memory>
#include <string>
#include <vector>

struct pcre2_real_code_8; // NOLINT(readability-identifier-naming)

namespace troupe::formats {

/// A Perl-style regular expression, as Tiled's are. The standard library's has no bound on its
/// work.
class Pattern {
public:
    explicit Pattern(const std::string& text);

    std::size_t group_count() const;
    /// The groups of its first match, or nothing. Refuses a search that takes too many steps.
    std::vector<std::string> search(const std::string& subject) const;

private:
    std::shared_ptr<pcre2_real_code_8> code_;
};

} // namespace troupe::formats
