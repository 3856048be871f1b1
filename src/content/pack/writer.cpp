#include <troupe/content/pack.hpp>

#include "content/pack/format.hpp"

#include <troupe/content/catalog.hpp>

#include <map>

namespace troupe {

using namespace detail;

namespace {

/// Each different picture file once, however many assets use it.
class ImageShelf {
public:
    /// From 1.
    std::size_t number_of(const std::shared_ptr<const Image>& image) {
        std::size_t& number = by_address_[image];
        if (number != 0) return number;
        std::string png = encode_png(*image);
        std::size_t& same = by_bytes_[png];
        if (same == 0) {
            files.push_back(std::move(png));
            same = files.size();
        }
        return number = same;
    }

    std::vector<std::string> files;

private:
    std::map<std::shared_ptr<const Image>, std::size_t> by_address_;
    std::map<std::string, std::size_t> by_bytes_;
};

class FieldWriter {
public:
    explicit FieldWriter(ImageShelf* images) : images_(images) {}

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    ByteWriter out;

private:
    void put(double value) { out.real(value); }
    void put(const std::string& text) { out.text(text); }
    void put(std::monostate /*none*/) {}
    void put(TileRef ref) { out.count(ref.key()); }
    void put(const Decals& decals) { put(decals.all()); }
    void put(const Picture& picture) {
        out.count(picture.size().empty() ? 0 : images_->number_of(picture.image()));
        if (!picture.size().empty()) put(picture.area());
    }
    void put(const std::vector<std::int16_t>& samples) {
        out.text({reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
    }
    // Each cell that has a tile, as a step from the one before.
    void put(const Grid<TileRef>& grid) {
        put(grid.area());
        Point last;
        grid.for_each([&](Point cell, TileRef tile) {
            (*this)(tile, cell - last);
            last = cell;
        });
        put(TileRef());
    }
    void put(const Control& control) {
        out.count(control.index());
        std::visit([this](const auto& settings) { put(settings); }, control);
    }
    template <class T>
    void put(const std::vector<T>& items) {
        out.count(items.size());
        for (const T& item : items) put(item);
    }
    template <class T>
    void put(const T& value) {
        if constexpr (std::integral<T> || std::is_enum_v<T>) {
            out.integer(static_cast<std::int64_t>(value));
        } else if constexpr (requires { *value; }) { // an optional, or a pointer
            put(static_cast<bool>(value));
            if (value) put(*value);
        } else {
            visit_fields(value, *this);
        }
    }

    ImageShelf* images_;
};

} // namespace

struct PackWriter::State {
    ImageShelf images;
    FieldWriter entries{nullptr};
    std::size_t count = 0;

    template <class Asset>
    void add(PackEntry kind, const std::string& name, std::size_t level, const Asset& asset) {
        FieldWriter body(&images);
        body(asset);
        entries(kind, name, level, body.out.bytes);
        ++count;
    }
};

PackWriter::PackWriter() : state_(std::make_unique<State>()) {}
PackWriter::~PackWriter() = default;

void PackWriter::add(const std::string& name, const std::vector<LevelInfo>& levels) {
    state_->add(PackEntry::levels, name, 0, levels);
}
void PackWriter::add(const std::string& name, std::size_t level, const Map& map) {
    state_->add(PackEntry::map, name, level, map);
}
void PackWriter::add(const std::string& name, const Sprite& sprite) {
    state_->add(PackEntry::sprite, name, 0, sprite);
}
void PackWriter::add(const std::string& name, const Character& character) {
    state_->add(PackEntry::character, name, 0, character);
}
void PackWriter::add(const std::string& name, const Sound& sound) {
    state_->add(PackEntry::sound, name, 0, sound);
}
void PackWriter::add(const std::string& name, const JsonValue& json) {
    state_->add(PackEntry::json, name, 0, json);
}
void PackWriter::add(const std::string& name, const BitmapFont& font) {
    state_->add(PackEntry::bitmap_font, name, 0, font);
}
void PackWriter::add(const std::string& name, const CatalogData& catalog) {
    state_->add(PackEntry::catalog, name, 0, catalog);
}
void PackWriter::add_bytes(const std::string& name, std::string_view bytes) {
    state_->add(PackEntry::bytes, name, 0, std::string(bytes));
}

std::string PackWriter::finish(std::span<const SourceFile> sources) const {
    FieldWriter whole(nullptr);
    whole(std::vector(sources.begin(), sources.end()), state_->images.files);
    whole.out.count(state_->count);
    return pack_envelope.seal(whole.out.bytes + state_->entries.out.bytes);
}

} // namespace troupe
