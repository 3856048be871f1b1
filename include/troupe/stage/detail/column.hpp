#pragma once

#include <troupe/core/boxed.hpp>
#include <troupe/core/detail/assignable.hpp>
#include <troupe/core/value.hpp>

#include <array>
#include <optional>
#include <vector>

namespace troupe::detail {

/// Numbered rows, any of which may be empty. They lie in chunks, so a value never moves, and a copy
/// allocates for each chunk rather than for each value.
template <class T>
class Column {
public:
    using is_listing = void; // NOLINT(*-identifier-naming)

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
        Boxed<Chunk>& chunk = chunks_[row / rows];
        if (!chunk) chunk = Boxed(Chunk{});
        return (*chunk)[row % rows].emplace(std::move(value));
    }
    /// From a row of another column, unless that is empty.
    void copy_row(std::uint32_t row, const Column& from, std::uint32_t from_row) {
        if (const T* value = from.find(from_row)) set(row, *value);
    }
    void erase(std::uint32_t row) {
        if (find(row) != nullptr) (*chunks_[row / rows])[row % rows].reset();
    }

    /// Calls `visit(row, value)` in order. The visitor may fill and erase rows.
    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::uint32_t chunk = 0; chunk < chunks_.size(); ++chunk) {
            for (std::uint32_t i = 0; chunks_[chunk] && i < rows; ++i) {
                if (const auto& cell = (*chunks_[chunk])[i]) visit(chunk * rows + i, *cell);
            }
        }
    }

    std::size_t heap_bytes() const {
        std::size_t bytes = chunks_.size() * sizeof(Boxed<Chunk>);
        for (const Boxed<Chunk>& chunk : chunks_)
            bytes += chunk ? sizeof(Chunk) + heap_bytes_of(*chunk) : 0;
        return bytes;
    }

private:
    static constexpr std::uint32_t rows = sizeof(T) <= 128 ? 64 : sizeof(T) <= 1024 ? 8 : 1;
    using Chunk = std::array<std::optional<T>, rows>;

    std::vector<Boxed<Chunk>> chunks_;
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
