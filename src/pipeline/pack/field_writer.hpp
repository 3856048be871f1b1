#pragma once

#include "pipeline/pack/image_writer.hpp"

#include <utility>

namespace troupe::formats {

/// Writes an asset as a blob, and what it may have in common with others as blobs of their own.
/// `FieldReader` is its mirror.
class FieldWriter {
public:
    FieldWriter(ArchiveWriter& archive, ImageWriter& images) : archive_(archive), images_(images) {}

    template <class T>
    std::size_t add_blob(const T& value, ArchiveWriter::Storage storage = {}) const {
        FieldWriter inner(archive_, images_);
        inner.put(value);
        return archive_.add_blob(inner.out_.bytes, storage);
    }

private:
    void put(double value) { out_.real(value); }
    void put(const std::string& text) { out_.text(text); }
    void put(std::monostate /*none*/) {}
    void put(TileRef ref) { out_.count(ref.key()); }
    void put(const Decals& decals) { put(decals.all()); }
    void put(const Picture& picture);
    void put(const std::vector<Frame>& frames);
    void put(const std::vector<std::int16_t>& samples);
    void put(const Grid<TileRef>& grid);
    void put(const SharedVector<Tile>& tiles);
    void put(const std::vector<detail::AutoRule>& rules) { put_shared(rules); }
    void put(const std::vector<detail::TerrainSet>& sets) { put_shared(sets); }
    void put(const Control& control);
    void put(const std::shared_ptr<const Sprite>& sprite);
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    void put(const std::vector<T>& items) {
        out_.count(items.size());
        for (const T& item : items) put(item);
    }
    template <class T>
    void put(const T& value) {
        if constexpr (std::integral<T> || std::is_enum_v<T>) {
            out_.integer(static_cast<std::int64_t>(value));
        } else {
            visit_fields(value, [this](const auto&... fields) { (this->put(fields), ...); });
        }
    }
    template <class T>
    void put_shared(const std::vector<T>& items) {
        out_.count(items.size());
        for (const T& item : items) out_.count(add_blob(item));
    }

    ArchiveWriter& archive_;
    ImageWriter& images_;
    detail::ByteWriter out_;
    Point last_corner_;
};

} // namespace troupe::formats
