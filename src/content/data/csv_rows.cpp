#include "content/data/csv_rows.hpp"

#include "content/data/cells.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::detail {

bool CsvRows::next() {
    constexpr std::size_t most_columns = 16'384;
    for (cells_.clear(); cells_.empty() && !rest_.empty();) {
        ++number_;
        for (bool more = true; more;) {
            if (cells_.size() == most_columns)
                throw Error(fmt::format("row {}: passes the limit of 16,384 columns", number_));
            cells_.push_back(take_cell());
            more = rest_.starts_with(separator_);
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        }
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    }
    return !cells_.empty();
}

std::string CsvRows::take_cell() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    const std::string_view start = rest_;
    const bool is_quoted = rest_.starts_with('"');
    std::string quoted = is_quoted ? take_quoted() : "";
    const std::array ends{separator_, '\r', '\n'};
    const std::string_view plain = rest_.substr(0, rest_.find_first_of({ends.data(), ends.size()}));
    rest_.remove_prefix(plain.size());
    if (is_quoted && without_spaces(plain).empty()) return quoted;
    // Quotes that do not enclose the cell are part of its text, unless they have swallowed rows.
    if (quoted.find('\n') != std::string::npos) {
        throw Error(fmt::format("row {}, column {}: its opening quote is not closed", number_,
                                column_letters(cells_.size())));
    }
    return std::string(without_spaces(start.substr(0, start.size() - rest_.size())));
}

std::string CsvRows::take_quoted() {
    std::string text;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
        const std::string_view pair = rest_.substr(at, 2);
        if (pair == "\"\"" || pair == "\r\n") {
            ++at;
        } else if (pair[0] == '"') {
            rest_.remove_prefix(at + 1);
            return text;
        }
        text += rest_[at] == '\r' ? '\n' : rest_[at];
    }
    throw Error(fmt::format("row {}, column {}: its opening quote is not closed", number_,
                            column_letters(cells_.size())));
}

std::string column_letters(std::size_t column) {
    return (column >= 26 ? column_letters(column / 26 - 1) : "") +
           static_cast<char>('A' + column % 26);
}

} // namespace troupe::detail
