#include <troupe/content/assets.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <map>

namespace troupe {
namespace {

template <class Table, class Key, class Load>
const auto& cached(Table& table, const Key& key, Load load) {
    const auto found = table.find(key);
    return (found != table.end() ? found : table.emplace(key, load()).first)->second;
}

template <class Asset>
std::shared_ptr<const Asset> shared_as(const std::string& name, Asset asset) {
    asset.id = name;
    return std::make_shared<const Asset>(std::move(asset));
}

} // namespace

struct Assets::Cache {
    template <class Key, class Asset>
    using Table = std::map<Key, std::shared_ptr<const Asset>>;
    using Pair = std::pair<std::string, std::string>;

    Table<Pair, Map> maps;
    Table<std::string, Sprite> sprites;
    Table<std::string, Character> characters;
    Table<Pair, Character> found_characters;
    // These two are handed out by reference, so a reload keeps them.
    std::map<std::pair<std::string, int>, std::vector<LevelInfo>> levels;
    Table<std::pair<std::string, int>, Font> fonts;
};

Assets::Assets(std::unique_ptr<Loader> loader)
    : loader_(std::move(loader)), cache_(std::make_unique<Cache>()) {}

Assets::~Assets() = default;

Loader& Assets::loader(const std::string& name) {
    if (!loader_) throw Error(one_line(name) + ": this game was given no assets folder");
    return *loader_;
}

std::shared_ptr<const Map> Assets::map(const std::string& name, const std::string& level) {
    return cached(cache_->maps, std::pair(name, level), [&] {
        // A level has several names, and is kept under its id as well.
        const auto loaded = shared_as(name, loader(name).map(name, level));
        return cache_->maps.try_emplace({name, loaded->level.id}, loaded).first->second;
    });
}

const std::vector<LevelInfo>& Assets::levels(const std::string& name) {
    return cached(cache_->levels, std::pair(name, version_),
                  [&] { return loader(name).levels(name); });
}

std::shared_ptr<const Sprite> Assets::sprite(const std::string& name) {
    return cached(cache_->sprites, name,
                  [&] { return shared_as(name, loader(name).sprite(name)); });
}

std::shared_ptr<const Character> Assets::character(const std::string& name) {
    return cached(cache_->characters, name,
                  [&] { return shared_as(name, loader(name).character(name)); });
}

std::shared_ptr<const Character> Assets::find_character(const std::string& type,
                                                        const std::string& map_name) {
    return cached(cache_->found_characters, std::pair(type, map_name), [&] {
        for (const std::string& folder : character_folders(map_name)) {
            const std::string name = folder + type + ".character.json";
            if (loader_ && !type.empty() && loader_->exists(name)) return character(name);
        }
        return std::shared_ptr<const Character>();
    });
}

const Font& Assets::font(const std::string& name, int size) {
    return *cached(cache_->fonts, std::pair(name, size), [&] {
        std::string bytes = loader(name).bytes(name);
        try {
            return decode_font(std::move(bytes), size);
        } catch (const Error& error) {
            throw Error(one_line(name) + ": " + error.what());
        }
    });
}

void Assets::reload() {
    cache_->maps.clear();
    cache_->sprites.clear();
    cache_->characters.clear();
    cache_->found_characters.clear();
    if (loader_) loader_->forget();
    ++version_;
}

std::vector<std::string> character_folders(const std::string& map_name) {
    return {map_name.substr(0, map_name.find_last_of("/\\") + 1), "", "characters/"};
}

} // namespace troupe
