#pragma once

#include "content/pack/archive.hpp"

#include <map>
#include <utility>

namespace troupe::detail {

/// What the assets that have been read from one pack have in common.
struct SharedParts {
    /// By blob, and by place in it.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::weak_ptr<const Image>> images;
    /// By the bytes that name their blobs.
    std::map<std::string, SharedVector<Tile>, std::less<>> tiles;
};

/// Reads one asset. `FieldWriter` is its mirror.
class FieldReader {
public:
    FieldReader(PackArchive& archive, SharedParts& shared) : archive_(archive), shared_(shared) {}

    template <class T>
    T read_blob(std::uint64_t number) {
        const std::string bytes = archive_.blob(number);
        const Place outer = std::exchange(at_, {ByteReader(bytes)});
        T value = read<T>();
        at_ = outer;
        return value;
    }

private:
    struct Place {
        ByteReader in{""};
        Point last_corner{};
    };

    void get(double& value) { value = at_.in.real(); }
    void get(std::string& text) { text = at_.in.text(); }
    void get(TileRef& ref);
    void get(Decals& decals) { decals = Decals(read<std::vector<Decal>>()); }
    void get(Picture& picture);
    void get(std::vector<std::int16_t>& samples);
    void get(Grid<TileRef>& grid);
    void get(SharedVector<Tile>& tiles);
    void get(std::vector<AutoRule>& rules) { get_shared(rules); }
    void get(std::vector<TerrainSet>& sets) { get_shared(sets); }
    void get(Control& control);
    void get(std::shared_ptr<const Sprite>& sprite);
    template <class T>
    void get(std::optional<T>& value) {
        if (read<bool>()) value = read<T>();
    }
    template <class T>
    void get(std::vector<T>& items) {
        if (++depth_ > deepest) refuse_pack("it is nested too deeply");
        items.clear();
        for (std::size_t left = at_.in.length(); left > 0; --left) items.push_back(read<T>());
        --depth_;
    }
    template <class T>
    void get(T& value) {
        if constexpr (std::integral<T> || std::is_enum_v<T>) {
            value = static_cast<T>(at_.in.integer());
        } else {
            const std::size_t stored = is_version_1() ? fields_in_version_1<T> : SIZE_MAX;
            visit_fields(value, [&](auto&... fields) {
                std::size_t index = 0;
                ((index++ < stored ? get(fields) : void()), ...);
            });
        }
    }
    template <class T>
    void get_shared(std::vector<T>& items) {
        for (std::size_t left = at_.in.length(); left > 0; --left)
            items.push_back(read_blob<T>(at_.in.count()));
    }
    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    bool is_version_1() const { return archive_.version() == 1; }
    std::shared_ptr<const Image> image(std::uint64_t blob, std::uint64_t index);
    Area read_area();

    static constexpr int deepest = 1000;

    PackArchive& archive_;
    SharedParts& shared_;
    Place at_;
    int depth_ = 0;
    std::int64_t chunks_ = 0;
    /// Kept until the asset is whole, so that no blob is decoded twice.
    std::vector<std::shared_ptr<const Image>> decoded_;
};

} // namespace troupe::detail
