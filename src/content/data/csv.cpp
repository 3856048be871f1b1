#include "content/data/csv_rows.hpp"
#include "content/data/fields.hpp"
#include "content/data/read_data.hpp"
#include "core/errors.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <set>
#include <utility>

namespace troupe::detail {
namespace {

std::string_view checked_text(std::string_view bytes) {
    if (bytes.size() > max_data_bytes) throw Error("is larger than the limit of 64 MiB");
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    const std::size_t good = std::min(valid_utf8_length(bytes), bytes.find('\0'));
    if (good < bytes.size()) {
        throw Error(fmt::format("line {}: is not UTF-8; save the file as \"CSV UTF-8\"",
                                std::ranges::count(bytes.substr(0, good), '\n') + 1));
    }
    return bytes;
}

/// Rows that stand at the header: the first that names the most fields, by any separator.
CsvRows find_header(std::string_view text, const FieldNames& fields) {
    constexpr int most_title_rows = 100;
    CsvRows best(text, ',');
    std::pair<std::size_t, std::size_t> best_score; // fields named, then columns
    std::optional<std::string> fault;
    for (const char separator : {',', ';', '\t', '|'}) {
        try {
            CsvRows rows(text, separator);
            for (int i = 0; i <= most_title_rows && rows.next(); ++i) {
                std::set<std::size_t> named;
                for (const std::string& cell : rows.cells()) {
                    if (const auto field = fields.find(cell)) named.insert(*field);
                }
                const std::pair score(named.size(), rows.cells().size());
                if (!named.empty() && score > best_score) {
                    best = rows;
                    best_score = score;
                }
                if (named.size() == fields.names.size()) break;
            }
        } catch (const Error& error) { // it may be the wrong separator
            if (!fault) fault = error.what();
        }
    }
    if (best_score.first > 0) return best;
    throw Error(fault.value_or("has no row that names the columns " + quote_all(fields.names)));
}

/// The column of each field.
std::vector<std::size_t> find_columns(const CsvRows& header, const FieldNames& fields) {
    const std::vector<std::string>& titles = header.cells();
    std::vector<std::size_t> columns(fields.names.size(), titles.size());
    std::vector<std::string> others;
    for (std::size_t column = 0; column < titles.size(); ++column) {
        const auto field = fields.find(titles[column]);
        if (!field) {
            if (!titles[column].empty()) others.push_back(titles[column]);
        } else if (std::exchange(columns[*field], column) != titles.size()) {
            throw Error(fmt::format("row {}, column {}: a second column is named {}",
                                    header.number(), column_letters(column),
                                    quote(titles[column])));
        }
    }
    for (std::size_t field = 0; field < columns.size(); ++field) {
        if (columns[field] != titles.size()) continue;
        const auto near = near_miss(fields.names[field], others);
        throw Error(fmt::format("row {}: no column is named {}{}", header.number(),
                                quote(fields.names[field]),
                                near ? "; is " + quote(*near) + " meant for it?" : ""));
    }
    return columns;
}

/// What the table's other numbers show, or else what goes with its separator.
DecimalMark find_decimal_mark(CsvRows rows, const std::vector<std::size_t>& columns) {
    const char usual = rows.separator() == ';' ? ',' : '.';
    std::set<char> seen;
    while (rows.next()) {
        for (const std::size_t column : columns) {
            if (column >= rows.cells().size()) continue;
            if (const auto mark = decimal_mark_in(rows.cells()[column])) seen.insert(*mark);
        }
    }
    // In a table with commas, "1,2" is as likely to be a list, and so proves nothing.
    if (seen.size() != 1 || (usual == '.' && seen.contains(','))) return {usual, false};
    return {*seen.begin(), true};
}

// A spreadsheet's sums would pass for one more row of data.
void refuse_totals(const CsvRows& rows) {
    const std::string first = folded_name(rows.cells().front());
    if (first != "total" && first != "totals" && first != "total:") return;
    if (CsvRows(rows).next()) return;
    throw Error(
        fmt::format("row {}: looks like the table's totals; remove it, or move it up if it is data",
                    rows.number()));
}

/// One cell, or one item of a list in a cell.
class CellSource final : public ValueSource {
public:
    CellSource(std::string_view text, DecimalMark decimal) : text_(text), decimal_(decimal) {}

    std::uint64_t integer(std::int64_t lowest, std::uint64_t highest) override {
        return parse_integer(text_, decimal_, lowest, highest);
    }
    double real() override { return parse_real(text_, decimal_); }
    std::string text() override { return std::string(text_); }
    bool nothing() override { return text_.empty(); }

    void list(std::size_t most, Callback<std::size_t> read) override {
        if (depth_ == 3) throw Error("lists nest too deeply for a cell; use JSON");
        const std::string_view whole = text_;
        const auto has = [&](char c) { return whole.find(c) != std::string_view::npos; };
        const char separator = has('|') ? '|' : has(';') ? ';' : ',';
        ++depth_;
        for (std::size_t index = 0, at = 0; at < whole.size(); ++index) {
            if (index == most)
                throw Error(fmt::format("{} has more than {} items", quote(whole), most));
            const std::size_t end = std::min(whole.find(separator, at), whole.size());
            text_ = without_spaces(whole.substr(at, end - at));
            read(index);
            at = end + 1;
        }
        --depth_;
    }
    void map(Callback<> /*read*/) override { throw Error("a cell cannot hold a map; use JSON"); }
    bool is_hex() override { return text_.starts_with('#'); }
    void record(const char* field_names, Callback<std::size_t> read) override {
        list(split_field_names(field_names).size(), read);
    }

private:
    std::string_view text_;
    DecimalMark decimal_;
    int depth_ = 0;
};

/// A list of records, whose fields come from the cell that is being read.
class TableSource final : public ValueSource {
public:
    explicit TableSource(std::string_view text) : text_(text) {}

    std::uint64_t integer(std::int64_t lowest, std::uint64_t highest) override {
        return cell().integer(lowest, highest);
    }
    double real() override { return cell().real(); }
    std::string text() override { return cell().text(); }
    bool is_hex() override { return cell_ && cell_->is_hex(); }
    bool nothing() override { return cell().nothing(); }
    void map(Callback<> read) override { cell().map(read); }

    void list(std::size_t most, Callback<std::size_t> read) override {
        if (cell_ || std::exchange(begun_, true)) return cell().list(most, read);
        // The header is found by the names of a row's fields, which only reading a row reveals.
        try {
            read(0);
        } catch (const NoRows&) {
            return;
        }
        for (std::size_t index = 1; rows_->next(); ++index) {
            if (index == most) throw Error(fmt::format("has more than {} rows", most));
            read(index);
        }
    }

    void record(const char* field_names, Callback<std::size_t> read) override {
        if (cell_ || !begun_) return cell().record(field_names, read);
        if (!rows_) read_header(FieldNames(field_names));
        const std::vector<std::string>& cells = rows_->cells();
        if (cells.size() > titles_.size()) {
            throw Error(fmt::format("row {}, column {}: {} is under no heading; give it one, or "
                                    "put quotes around a cell that has a \"{}\" in it",
                                    rows_->number(), column_letters(cells.size() - 1),
                                    quote(cells.back()),
                                    one_line(std::string{rows_->separator()})));
        }
        refuse_totals(*rows_);
        for (std::size_t field = 0; field < columns_.size(); ++field) {
            const std::size_t column = columns_[field];
            if (column >= cells.size() || cells[column].empty()) continue;
            cell_.emplace(cells[column], decimal_);
            try {
                read(field);
            } catch (const Error& error) {
                throw Error(fmt::format("row {}, column {} ({}): {}", rows_->number(),
                                        column_letters(column), quote(titles_[column]),
                                        error.what()));
            }
            cell_.reset();
        }
    }

private:
    /// Abandons the first row of a table that turns out to have only a header.
    struct NoRows : std::exception {};

    void read_header(const FieldNames& fields) {
        rows_ = find_header(text_, fields);
        titles_ = rows_->cells();
        columns_ = find_columns(*rows_, fields);
        decimal_ = find_decimal_mark(*rows_, columns_);
        if (!rows_->next()) throw NoRows();
    }

    CellSource& cell() {
        if (cell_) return *cell_;
        throw Error("read a CSV file with table<Row>, where Row has a TROUPE_FIELDS line");
    }

    std::string_view text_;
    bool begun_ = false;
    std::optional<CsvRows> rows_;
    std::vector<std::string> titles_;
    std::vector<std::size_t> columns_;
    DecimalMark decimal_;
    std::optional<CellSource> cell_;
};

} // namespace

bool is_csv_name(std::string_view name) {
    const std::string lower = lower_case(name);
    return lower.ends_with(".csv") || lower.ends_with(".tsv");
}

void read_csv(const std::string& name, std::string_view bytes, Callback<ValueSource&> read) {
    at_place(one_line(name), [&] {
        TableSource source(checked_text(bytes));
        read(source);
    });
}

} // namespace troupe::detail
