#pragma once

#include <troupe/core/geometry.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace troupe {

/// A block of cells in copy-on-write chunks: a copy costs a pointer, an edit copies one chunk, and
/// chunks that were never written share one blank.
template <class T>
class Grid {
public:
    using is_listing = void; // NOLINT(*-identifier-naming): it is described by `for_each`

    /// Of a chunk, whose cells lie row by row.
    static constexpr int side = 32;

    Grid() = default;
    explicit Grid(Area area)
        : area_(area), columns_(chunks_in(area.width)),
          table_(std::make_shared<Table>(columns_ * chunks_in(area.height))) {}

    Area area() const { return area_; }

    /// `T{}` outside the area.
    T at(Point cell) const {
        return area_.contains(cell) ? from_corner(cell.x - area_.x, cell.y - area_.y) : T{};
    }

    /// Unchecked, and counted from the area's corner.
    const T& from_corner(int column, int row) const {
        return (*table_->chunks[chunk_index(column, row)])[cell_index(column, row)];
    }

    /// The cell must be inside the area.
    void set(Point cell, const T& value) {
        const auto [column, row] = cell - area_.corner();
        if (from_corner(column, row) == value) return;
        own(table_).edit(chunk_index(column, row))[cell_index(column, row)] = value;
    }

    /// Calls `visit(cell, value)` for each cell that is not `T{}`, chunk by chunk.
    template <class Visit>
    void for_each(Visit visit) const {
        const Chunk* blank = nullptr;
        for (std::size_t i = 0; table_ && i < table_->chunks.size(); ++i) {
            const Chunk& chunk = *table_->chunks[i];
            if (&chunk == blank) continue;
            const Point corner = area_.corner() + Point{static_cast<int>(i % columns_) * side,
                                                        static_cast<int>(i / columns_) * side};
            bool used = false;
            for (int at = 0; at < side * side; ++at) {
                const T value = chunk[static_cast<std::size_t>(at)];
                if (value == T{}) continue;
                used = true;
                visit(corner + Point{at % side, at / side}, value);
            }
            if (!used) blank = &chunk;
        }
    }

    /// Copies share their cells.
    static std::size_t heap_bytes() { return 0; }

private:
    using Chunk = std::array<T, std::size_t{side} * side>;

    /// It owns its chunks by the page, so that the first edit after a copy need not count a
    /// reference to each chunk of a large map.
    struct Table {
        static constexpr std::size_t page_size = 32;
        using Page = std::array<std::shared_ptr<Chunk>, page_size>;

        explicit Table(std::size_t count) {
            const auto blank = std::make_shared<Page>();
            blank->fill(std::make_shared<Chunk>());
            pages.assign((count + page_size - 1) / page_size, blank);
            chunks.assign(count, blank->front().get());
        }
        Chunk& edit(std::size_t index) {
            chunks[index] = &own(own(pages[index / page_size])[index % page_size]);
            return *chunks[index];
        }

        std::vector<Chunk*> chunks;
        std::vector<std::shared_ptr<Page>> pages;
    };

    static std::size_t chunks_in(int cells) {
        return cells > 0 ? static_cast<std::size_t>((cells - 1) / side) + 1 : 0;
    }
    std::size_t chunk_index(int column, int row) const {
        return static_cast<unsigned>(row) / side * columns_ + static_cast<unsigned>(column) / side;
    }
    static std::size_t cell_index(int column, int row) {
        return static_cast<unsigned>(row) % side * side + static_cast<unsigned>(column) % side;
    }
    template <class Shared>
    static Shared& own(std::shared_ptr<Shared>& shared) {
        if (shared.use_count() > 1) shared = std::make_shared<Shared>(*shared);
        return *shared;
    }

    Area area_;
    std::size_t columns_ = 0;
    std::shared_ptr<Table> table_;
};

} // namespace troupe
