#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Splits CSV into rows of cells, one row at a time. The text must outlive it.
class CsvRows {
public:
    CsvRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Moves to the next row that has anything in it. False at the end.
    bool next();
    /// Up to the last that is not empty.
    const std::vector<std::string>& cells() const { return cells_; }
    /// From 1, as a spreadsheet numbers it.
    std::size_t number() const { return number_; }
    char separator() const { return separator_; }

private:
    std::string take_cell();
    std::string take_quoted();

    std::string_view rest_;
    char separator_;
    std::vector<std::string> cells_;
    std::size_t number_ = 0;
};

/// "A" for 0, and "AA" for 26.
std::string column_letters(std::size_t column);

} // namespace troupe::detail
