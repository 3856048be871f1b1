#include "fuzz.hpp"

#include "formats/ignore_rules.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    const formats::GlobPath path = formats::split_for_glob(bytes.substr(bytes.size() / 2, 200));
    for (const formats::IgnorePattern& pattern : formats::parse_ignore_file(bytes))
        formats::matches_glob(pattern.glob, path);
}
