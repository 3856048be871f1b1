#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Finds numbered rows by their names, which several may share. It is a hash table that keeps no
/// text, so it copies in bulk, and its owner compares the names of the rows that it offers.
class NameIndex {
public:
    using Row = std::uint32_t;

    /// In place of any name that the row had.
    void set(Row row, std::string_view name);
    void erase(Row row);

    /// Calls `visit(row)` for those that may have the name, oldest first, until that gives false.
    template <class Visit>
    void find(std::string_view name, Visit visit) const {
        if (oldest_.empty()) return;
        const std::uint32_t hash = hash_of(name);
        const Row oldest = oldest_[hash & (oldest_.size() - 1)];
        for (Row row = oldest; row != none; row = after(row, oldest)) {
            if (links_[row].hash == hash && !visit(row)) return;
        }
    }

    std::size_t heap_bytes() const {
        return links_.size() * sizeof(Link) + oldest_.size() * sizeof(Row);
    }

private:
    static constexpr Row none = ~Row{0};

    /// The rows of a bucket make a ring.
    struct Link {
        std::uint32_t hash = 0;
        Row next = none;
        Row previous = none;
    };

    // It differs between platforms, which changes only how rows are spread over buckets.
    static std::uint32_t hash_of(std::string_view name) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }
    Row after(Row row, Row oldest) const {
        return links_[row].next != oldest ? links_[row].next : none;
    }
    void link(Row row);
    void grow();

    std::vector<Link> links_; // by row
    std::vector<Row> oldest_; // by bucket, of which there are a power of two
    std::size_t count_ = 0;
};

} // namespace troupe::detail
