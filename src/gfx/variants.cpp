#include "gfx/variants.hpp"

#include "gfx/palette.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace troupe::detail {
namespace {

constexpr std::int64_t most_variant_bytes = 64 << 20;
constexpr std::int64_t bytes_of_entry = 256;

std::string_view bytes_of(const Palette* palette) {
    if (palette == nullptr) return {};
    return {reinterpret_cast<const char*>(palette->swaps.data()),
            palette->swaps.size() * sizeof(Palette::Swap)};
}

std::uint64_t scrambled(std::uint64_t bits) { return bits * 0x9e3779b97f4a7c15; }

Picture make_variant(const Pixels& source, const Palette* palette, bool diagonal) {
    Image image(diagonal ? Size{source.size.height, source.size.width} : source.size);
    const std::ptrdiff_t along = diagonal ? source.stride : 1;
    const std::ptrdiff_t across = diagonal ? 1 : source.stride;
    const auto [width, height] = image.size();
    for (int y = 0; y < height; ++y) {
        Pixel* row = image.row(y);
        for (int x = 0; x < width; ++x) row[x] = source.corner[x * along + y * across];
    }
    ColorSwapper(palette).apply(image.pixels());
    return Picture(std::move(image));
}

class Variants {
public:
    const Picture* find(const Picture& picture, const Palette* palette, bool diagonal, Size clip) {
        if (bytes_ > most_variant_bytes) *this = {};
        const Key key{picture.pixels().corner, picture.size(), number_of(palette), diagonal};
        Entry* entry = &entries_[slot_of(key)];
        // Another image may have come to the same address.
        if (entry->key != key || entry->image.expired()) entry = &add(key, picture);
        if (entry->unpaid > 0) {
            // The work of making it is held to that of drawing it without.
            entry->unpaid -= clip.area();
            const std::int64_t bytes = key.size.area() * std::int64_t{sizeof(Pixel)};
            if (entry->unpaid > 0 || bytes > most_variant_bytes / 2) {
                entry->unpaid = std::max<std::int64_t>(entry->unpaid, 1);
                return nullptr;
            }
            entry->variant = make_variant(picture.pixels(), palette, diagonal);
            bytes_ += bytes;
        }
        return &entry->variant;
    }

private:
    struct Key {
        const Pixel* corner = nullptr;
        Size size{};
        std::uint32_t palette = 0;
        bool diagonal = false;

        bool operator==(const Key&) const = default;
    };
    struct Entry {
        Key key{};
        std::weak_ptr<const Image> image{};
        std::int64_t unpaid = 0; // pixels
        Picture variant{};
    };
    using Numbers = std::unordered_map<std::string, std::uint32_t>;

    // A palette is known by its swaps, since it may be changed or made anew. Its address is a hint.
    std::uint32_t number_of(const Palette* palette) {
        const std::string_view swaps = bytes_of(palette);
        if (swaps.empty()) return 0;
        const auto*& hint = hints_[scrambled(reinterpret_cast<std::uintptr_t>(palette)) >> 56];
        if (hint == nullptr || hint->first != swaps) {
            const auto next = static_cast<std::uint32_t>(palettes_.size() + 1);
            const auto [found, is_new] = palettes_.try_emplace(std::string(swaps), next);
            if (is_new) bytes_ += bytes_of_entry + std::ssize(swaps);
            hint = &*found;
        }
        return hint->second;
    }

    // That of the key, or the empty one where it would go.
    std::size_t slot_of(const Key& key) const {
        const std::uint64_t rest = std::uint64_t{key.palette} << 32 ^
                                   static_cast<std::uint64_t>(key.size.area()) << 1 ^
                                   (key.diagonal ? 1U : 0U);
        const std::uint64_t bits = scrambled(reinterpret_cast<std::uintptr_t>(key.corner)) ^ rest;
        for (auto slot = static_cast<std::size_t>(scrambled(bits ^ bits >> 32) >> 40);; ++slot) {
            const Key& held = entries_[slot & (slots_ - 1)].key;
            if (held == key || held.corner == nullptr) return slot & (slots_ - 1);
        }
    }

    Entry& add(const Key& key, const Picture& picture) {
        if (4 * ++added_ > slots_) {
            std::vector<Entry> old(slots_ *= 2);
            old.swap(entries_);
            for (Entry& entry : old) {
                if (!entry.image.expired()) entries_[slot_of(entry.key)] = std::move(entry);
            }
        }
        bytes_ += bytes_of_entry + 8 * std::int64_t{sizeof(Entry)};
        return entries_[slot_of(key)] = {key, picture.image(), key.size.area()};
    }

    Numbers palettes_;
    std::array<const Numbers::value_type*, 256> hints_{};
    std::size_t slots_ = 64; // a power of two
    std::vector<Entry> entries_ = std::vector<Entry>(slots_);
    std::size_t added_ = 0;
    std::int64_t bytes_ = 0;
};

} // namespace

const Picture* variant_of(const Picture& picture, const Palette* palette, bool diagonal,
                          Size clip) {
    if (picture.coverage() == Coverage::none) return nullptr;
    thread_local Variants variants;
    return variants.find(picture, palette, diagonal, clip);
}

} // namespace troupe::detail
