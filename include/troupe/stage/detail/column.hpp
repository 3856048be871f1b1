#pragma once

#include <troupe/core/boxed.hpp>
#include <troupe/core/detail/assignable.hpp>
#include <troupe/core/value.hpp>

#include <array>
#include <optional>
#include <vector>

namespace troupe::detail {

/// Numbered rows, any of which may be empty. They lie in chunks, so a value never moves, and a copy
/// allocates for each chunk rather than for each value. Walks and copies pass over empty chunks, so
/// a crowd that has gone costs them little.
template <class T>
class Column {
public:
    using is_listing = void; // NOLINT(*-identifier-naming)

    Column() = default;
    Column(const Column& other) : chunks_(other.chunks_.size()), filled_(other.filled_) {
        for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
            if (is_used(chunk)) chunks_[chunk] = Boxed<Chunk>(other.chunks_[chunk]);
        }
    }
    Column(Column&&) noexcept = default;
    Column& operator=(const Column& other) {
        if (this == &other) return *this;
        chunks_.resize(other.chunks_.size());
        for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
            if (is_used(chunk) || other.is_used(chunk)) chunks_[chunk] = other.chunks_[chunk];
        }
        filled_ = other.filled_;
        return *this;
    }
    Column& operator=(Column&&) noexcept = default;
    ~Column() = default;

    /// Null if the row is empty.
    const T* find(std::uint32_t row) const {
        if (row / rows >= chunks_.size() || !chunks_[row / rows]) return nullptr;
        const std::optional<T>& cell = (*chunks_[row / rows])[row % rows];
        return cell ? &*cell : nullptr;
    }
    T* find(std::uint32_t row) { return const_cast<T*>(std::as_const(*this).find(row)); }

    const T& value_or_default(std::uint32_t row) const {
        static const T none{};
        const T* found = find(row);
        return found != nullptr ? *found : none;
    }
    /// Fills an empty row with the default.
    T& edit(std::uint32_t row) {
        T* found = find(row);
        return found != nullptr ? *found : set(row, T{});
    }
    T& set(std::uint32_t row, T value) {
        if (row / rows >= chunks_.size()) chunks_.resize(row / rows + 1);
        if (row / 64 >= filled_.size()) filled_.resize(row / 64 + 1);
        filled_[row / 64] |= std::uint64_t{1} << row % 64;
        Boxed<Chunk>& chunk = chunks_[row / rows];
        if (!chunk) chunk = Boxed(Chunk{});
        return (*chunk)[row % rows].emplace(std::move(value));
    }
    /// From a row of another column, unless that is empty.
    void copy_row(std::uint32_t row, const Column& from, std::uint32_t from_row) {
        if (const T* value = from.find(from_row)) set(row, *value);
    }
    void erase(std::uint32_t row) {
        if (find(row) == nullptr) return;
        filled_[row / 64] &= ~(std::uint64_t{1} << row % 64);
        (*chunks_[row / rows])[row % rows].reset();
    }

    /// Calls `visit(row, value)` in order. The visitor may fill and erase rows.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::uint32_t row = 0; row / 64 < filled_.size(); ++row) {
            if (filled_[row / 64] >> row % 64 == 0) {
                row |= 63;
            } else if (const T* value = find(row)) {
                visit(row, *value);
            }
        }
    }

    std::size_t heap_bytes() const {
        std::size_t bytes = chunks_.size() * sizeof(Boxed<Chunk>) + heap_bytes_of(filled_);
        for (const Boxed<Chunk>& chunk : chunks_)
            bytes += chunk ? sizeof(Chunk) + heap_bytes_of(*chunk) : 0;
        return bytes;
    }

private:
    static constexpr std::uint32_t rows = sizeof(T) <= 128 ? 64 : sizeof(T) <= 1024 ? 8 : 1;
    using Chunk = std::array<std::optional<T>, rows>;

    bool is_used(std::size_t chunk) const {
        constexpr std::uint64_t one_chunk = ~std::uint64_t{0} >> (64 - rows);
        const std::size_t row = chunk * rows;
        return row / 64 < filled_.size() && (filled_[row / 64] >> row % 64 & one_chunk) != 0;
    }

    std::vector<Boxed<Chunk>> chunks_;
    std::vector<std::uint64_t> filled_; // a bit for each row
};

/// A column of one of the game's own types, as the stage sees it.
class AnyColumn {
public:
    virtual ~AnyColumn() = default;

    virtual const std::type_info& type() const = 0;
    virtual std::unique_ptr<AnyColumn> copy() const = 0;
    /// From one of the same type. False if the type has no assignment.
    virtual bool assign(const AnyColumn& other) = 0;
    /// Moves the value into the row.
    virtual void* set(std::uint32_t row, void* value) = 0;
    virtual void erase(std::uint32_t row) = 0;
    /// The row must be filled.
    virtual const void* at(std::uint32_t row) const = 0;
    virtual Value described(std::uint32_t row) const = 0;
    virtual std::size_t heap_bytes() const = 0;
};

template <class T>
class ColumnOf final : public AnyColumn {
public:
    static std::unique_ptr<AnyColumn> make() { return std::make_unique<ColumnOf>(); }

    const std::type_info& type() const override { return typeid(T); }
    std::unique_ptr<AnyColumn> copy() const override { return std::make_unique<ColumnOf>(*this); }
    bool assign([[maybe_unused]] const AnyColumn& other) override {
        if constexpr (is_surely_assignable<T>())
            values_ = static_cast<const ColumnOf&>(other).values_;
        return is_surely_assignable<T>();
    }
    void* set(std::uint32_t row, void* value) override {
        return &values_.set(row, std::move(*static_cast<T*>(value)));
    }
    void erase(std::uint32_t row) override { values_.erase(row); }
    const void* at(std::uint32_t row) const override { return values_.find(row); }
    Value described(std::uint32_t row) const override { return Value::of(*values_.find(row)); }
    std::size_t heap_bytes() const override { return sizeof(*this) + values_.heap_bytes(); }

private:
    Column<T> values_;
};

} // namespace troupe::detail
