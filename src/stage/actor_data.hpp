#pragma once

#include <troupe/stage/actor.hpp>

namespace troupe::detail {

/// Each actor's one value of the game's own type. The values of a type lie together in a column, so
/// that a copy takes them in bulk.
class ActorData {
public:
    /// One actor's value, for the checksum and the tools.
    struct Held {
        Value value;

        Value described() const { return value; }
    };

    bool has(Slot slot) const { return slot < places_.size() && places_[slot].filled; }
    /// Null unless it holds a value of that type.
    const void* find(Slot slot, const std::type_info& type) const;
    /// Moves the value in, in place of any that it had.
    void* set(Slot slot, const std::type_info& type, MakeColumn make, void* value);
    void erase(Slot slot);
    /// Moves the value that a slot of another stage has, if any, into this slot.
    void adopt(Slot slot, ActorData& from, Slot was);

    std::optional<Held> described(Slot slot) const {
        if (!has(slot)) return {};
        return Held{types_[places_[slot].type].column->described(places_[slot].row)};
    }
    std::size_t heap_bytes() const;

private:
    static constexpr std::uint16_t no_type = UINT16_MAX;

    /// A slot keeps its row until it holds another type. A value that is set again so keeps its
    /// address, and a crowd that is renewed bit by bit is still read from memory in order.
    struct Place {
        std::uint16_t type = no_type;
        bool filled = false;
        std::uint32_t row = 0;
    };

    /// Owns a column as a value.
    class OwnedColumn {
    public:
        explicit OwnedColumn(std::unique_ptr<AnyColumn> column) : column_(std::move(column)) {}
        OwnedColumn(const OwnedColumn& other) : column_(other->copy()) {}
        OwnedColumn(OwnedColumn&&) noexcept = default;
        OwnedColumn& operator=(const OwnedColumn& other);
        OwnedColumn& operator=(OwnedColumn&&) noexcept = default;
        ~OwnedColumn() = default;

        AnyColumn* operator->() const { return column_.get(); }

    private:
        std::unique_ptr<AnyColumn> column_;
    };

    struct Type {
        const std::type_info* info = nullptr;
        MakeColumn make = nullptr;
        OwnedColumn column;
        std::uint32_t rows = 0;
        std::vector<std::uint32_t> free_rows{};
    };

    std::vector<Place> places_; // by slot
    std::vector<Type> types_;
};

} // namespace troupe::detail
