#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace troupe::detail {

struct SaveNode;

/// Saved values in order of their keys. It is a balanced tree whose copies share all that they have
/// not changed, so a copy is free, and a change to one or finding that change takes one descent.
class SaveTable {
public:
    /// A struct or a container, as `encode` writes it.
    struct Encoded {
        std::string bytes;

        bool operator==(const Encoded&) const = default;
        TROUPE_FIELDS(bytes)
    };
    using Stored = std::variant<std::int64_t, double, std::string, Encoded>;
    using Entry = std::pair<const std::string, Stored>;

    /// Walks the table as it was when the walk began.
    class Iterator {
    public:
        // NOLINTBEGIN(*-identifier-naming)
        using iterator_category = std::forward_iterator_tag;
        using value_type = Entry;
        using difference_type = std::ptrdiff_t;
        using pointer = const Entry*;
        using reference = const Entry&;
        // NOLINTEND(*-identifier-naming)

        const Entry& operator*() const;
        const Entry* operator->() const { return &**this; }
        Iterator& operator++();
        Iterator operator++(int);
        bool operator==(const Iterator& other) const { return ahead_ == other.ahead_; }

    private:
        friend class SaveTable;

        std::shared_ptr<const SaveNode> root_;
        std::vector<const SaveNode*> ahead_; // its own node, on top of its later ancestors
    };
    using value_type = Entry;        // NOLINT(*-identifier-naming)
    using const_iterator = Iterator; // NOLINT(*-identifier-naming)

    Iterator begin() const { return lower_bound(""); }
    static Iterator end() { return {}; }
    /// The first whose key is not before that.
    Iterator lower_bound(std::string_view key) const;
    std::size_t size() const;
    bool empty() const { return root_ == nullptr; }
    bool operator==(const SaveTable& other) const;

    /// Null if there is none.
    const Stored* value_of(std::string_view key) const;
    void set(std::string_view key, Stored value);
    void erase(std::string_view key);

    /// Calls `visit(key, value)` for each key that may differ in the older table, in order. The
    /// value is null if it is gone.
    void for_each_change(const SaveTable& older,
                         const std::function<void(const std::string&, const Stored*)>& visit) const;

private:
    std::shared_ptr<SaveNode> root_;
};

} // namespace troupe::detail
