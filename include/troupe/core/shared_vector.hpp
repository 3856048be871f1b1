#pragma once

#include <memory>
#include <vector>

namespace troupe {

/// A vector whose copies share their items until one is changed. Any call on one that is not const
/// counts as a change, and a copy ends the life of the references that such a call gave.
template <class T>
class SharedVector {
public:
    using Items = std::vector<T>;
    using value_type = T;

    SharedVector() = default;
    // NOLINTNEXTLINE(*-explicit-*): it stands in for one
    SharedVector(Items items) : items_(std::make_shared<Items>(std::move(items))) {}
    SharedVector(std::initializer_list<T> items) : SharedVector(Items(items)) {}

    // NOLINTNEXTLINE(*-explicit-*)
    operator const Items&() const { return all(); }
    std::size_t size() const { return all().size(); }
    bool empty() const { return all().empty(); }
    const T* data() const { return all().data(); }
    auto begin() const { return all().begin(); }
    auto end() const { return all().end(); }
    const T& operator[](std::size_t index) const { return (*items_)[index]; }
    const T& at(std::size_t index) const { return all().at(index); }
    const T& front() const { return all().front(); }
    const T& back() const { return all().back(); }

    /// The items as its own, for any change.
    Items& edit() {
        if (items_.use_count() != 1) items_ = std::make_shared<Items>(all());
        return *items_;
    }
    T* data() { return edit().data(); }
    auto begin() { return edit().begin(); }
    auto end() { return edit().end(); }
    T& operator[](std::size_t index) { return edit()[index]; }
    T& at(std::size_t index) { return edit().at(index); }
    T& front() { return edit().front(); }
    T& back() { return edit().back(); }
    void push_back(T item) { edit().push_back(std::move(item)); }
    T& emplace_back(T item = {}) { return edit().emplace_back(std::move(item)); }
    void reserve(std::size_t count) { edit().reserve(count); }
    void resize(std::size_t count) { edit().resize(count); }

    /// Copies share their items.
    static std::size_t heap_bytes() { return 0; }

private:
    const Items& all() const { return items_ ? *items_ : none(); }
    static const Items& none() {
        static const Items empty;
        return empty;
    }

    std::shared_ptr<Items> items_;
};

} // namespace troupe
