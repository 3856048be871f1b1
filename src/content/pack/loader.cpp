#include <troupe/content/pack.hpp>

#include "content/levels.hpp"
#include "content/pack/format.hpp"
#include "core/errors.hpp"

#include <troupe/content/catalog.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>
#include <filesystem>
#include <map>

namespace troupe {

using namespace detail;

namespace {

[[noreturn]] void refuse_contents(const char* what) {
    throw Error(std::string("is damaged: ") + what);
}

/// The pack's picture files, each decoded when it is first used.
struct PackedImages {
    std::vector<std::string_view> files;
    std::vector<std::shared_ptr<const Image>> decoded;

    const std::shared_ptr<const Image>& at(std::size_t index) {
        decoded.resize(files.size());
        if (!decoded[index])
            decoded[index] = std::make_shared<const Image>(decode_image(files[index]));
        return decoded[index];
    }
};

class FieldReader {
public:
    FieldReader(std::string_view bytes, std::uint64_t version, PackedImages& images)
        : in(bytes), version_(version), images_(images) {}

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    ByteReader in;

private:
    void get(double& value) { value = in.real(); }
    void get(std::string& text) { text = in.text(); }
    void get(std::string_view& text) { text = in.text(); }
    void get(TileRef& ref) {
        const auto key = static_cast<std::uint32_t>(in.count(0xffffffff));
        ref = TileRef(key >> 4, {(key & 1) != 0, (key & 2) != 0, (key & 4) != 0}, (key & 8) != 0);
    }
    void get(Decals& decals) { decals = Decals(read<std::vector<Decal>>()); }
    void get(Picture& picture) {
        if (const auto number = static_cast<std::size_t>(in.count(images_.files.size())))
            picture = Picture(images_.at(number - 1), read<Area>());
    }
    void get(std::vector<std::int16_t>& samples) {
        const std::string_view bytes = in.text();
        samples.resize(bytes.size() / 2);
        bytes.copy(reinterpret_cast<char*>(samples.data()), 2 * samples.size());
    }
    void get(Grid<TileRef>& grid) {
        grid = Grid<TileRef>(read<Area>());
        for (Point cell; const auto tile = read<TileRef>();) {
            cell = cell + read<Point>();
            if (!grid.area().contains(cell)) refuse_contents("a tile is outside its layer");
            grid.set(cell, tile);
        }
    }
    void get(Control& control) {
        const std::uint64_t index = in.count(3);
        if (index == 1) control = read<TopDown>();
        if (index == 2) control = read<Platformer>();
        if (index == 3) control = read<GridWalker>();
    }
    void get(std::shared_ptr<const Sprite>& sprite) {
        if (read<bool>()) sprite = std::make_shared<const Sprite>(read<Sprite>());
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (read<bool>()) value = read<T>();
    }
    template <class T>
    void get(std::vector<T>& items) {
        items.clear();
        for (std::size_t left = in.length(); left > 0; --left) items.push_back(read<T>());
    }
    template <class T>
    void get(T& value) {
        if constexpr (std::integral<T> || std::is_enum_v<T>) {
            value = static_cast<T>(in.integer());
        } else {
            const std::size_t stored = version_ == 1 ? fields_in_version_1<T> : SIZE_MAX;
            visit_fields(value, [&](auto&... fields) {
                std::size_t index = 0;
                ((index++ < stored ? get(fields) : void()), ...);
            });
        }
    }
    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    std::uint64_t version_;
    PackedImages& images_;
};

class PackLoader final : public Loader {
public:
    explicit PackLoader(std::string bytes) : bytes_(std::move(bytes)) {
        ByteReader file(bytes_);
        const std::string_view body = pack_envelope.open(file);
        version_ = pack_envelope.version_of(bytes_);
        FieldReader contents(body, version_, images_);
        contents(sources_, images_.files);
        for (std::size_t left = contents.in.length(); left > 0; --left) {
            Key key;
            contents(key.kind, key.name, key.level);
            contents(entries_[key]);
        }
    }

    bool exists(const std::string& name) override {
        const auto at = entries_.lower_bound({normal(name)});
        return at != entries_.end() && at->first.name == normal(name);
    }
    Map map(const std::string& name, const std::string& level) override {
        const std::vector<LevelInfo> all = levels(name);
        const std::size_t index = at_place(one_line(name), [&] { return find_level(all, level); });
        return read<Map>(name, PackEntry::map, "map", index);
    }
    std::vector<LevelInfo> levels(const std::string& name) override {
        return read<std::vector<LevelInfo>>(name, PackEntry::levels, "map");
    }
    Sprite sprite(const std::string& name) override {
        return read<Sprite>(name, PackEntry::sprite, "sprite");
    }
    Character character(const std::string& name) override {
        return read<Character>(name, PackEntry::character, "character");
    }
    Sound sound(const std::string& name) override {
        return read<Sound>(name, PackEntry::sound, "sound");
    }
    BitmapFont bitmap_font(const std::string& name) override {
        return read<BitmapFont>(name, PackEntry::bitmap_font, "BMFont file");
    }
    CatalogData catalog(const std::string& name) override {
        return read<CatalogData>(name, PackEntry::catalog, ".po file");
    }
    std::string bytes(const std::string& name) override {
        return read<std::string>(name, PackEntry::bytes, "plain file");
    }
    JsonValue json(const std::string& name) override {
        return read<JsonValue>(name, PackEntry::json, "JSON file");
    }
    std::vector<std::string> list(const std::string& folder) override {
        std::string start = normal(folder.empty() ? "." : folder + "/");
        if (start == ".") start.clear();
        std::vector<std::string> names;
        for (auto at = entries_.lower_bound({start});
             at != entries_.end() && at->first.name.starts_with(start); ++at) {
            if (names.empty() || names.back() != at->first.name) names.push_back(at->first.name);
        }
        return names;
    }
    const std::vector<SourceFile>& sources() const override { return sources_; }

private:
    struct Key {
        std::string name{};
        PackEntry kind{};
        std::size_t level = 0;

        auto operator<=>(const Key&) const = default;
    };

    static std::string normal(std::string name) {
        std::ranges::replace(name, '\\', '/');
        return std::filesystem::path(name).lexically_normal().generic_string();
    }

    template <class Asset>
    Asset read(const std::string& name, PackEntry kind, const char* noun, std::size_t level = 0) {
        const auto entry = entries_.find({normal(name), kind, level});
        if (entry == entries_.end())
            throw Error(one_line(name) + ": the pack has no " + noun + " of that name");
        Asset asset;
        at_place(one_line(name), [&] { FieldReader(entry->second, version_, images_)(asset); });
        return asset;
    }

    std::string bytes_;
    std::uint64_t version_ = 0;
    std::vector<SourceFile> sources_;
    PackedImages images_;
    std::map<Key, std::string_view> entries_;
};

} // namespace

std::unique_ptr<Loader> pack_loader(std::string bytes) {
    return std::make_unique<PackLoader>(std::move(bytes));
}

} // namespace troupe
