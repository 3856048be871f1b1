#pragma once

#include <troupe/content/assets.hpp>

// All of a game's assets in one file, already read, so that a shipped game needs no reader of any
// editor's files. docs/files.md has the format.
namespace troupe {

/// Gathers assets into a pack. `troupe export` uses it.
class PackWriter {
public:
    PackWriter();
    PackWriter(const PackWriter&) = delete;
    PackWriter& operator=(const PackWriter&) = delete;
    ~PackWriter();

    /// A file of levels needs its list, and each of its maps by its place in that list.
    void add(const std::string& name, const std::vector<LevelInfo>& levels);
    void add(const std::string& name, std::size_t level, const Map& map);
    void add(const std::string& name, const Sprite& sprite);
    void add(const std::string& name, const Character& character);
    void add(const std::string& name, const Sound& sound);
    void add(const std::string& name, const JsonValue& json);
    void add(const std::string& name, const BitmapFont& font);
    void add(const std::string& name, const CatalogData& catalog);
    void add_bytes(const std::string& name, std::string_view bytes);

    /// `sources` lets a recording tell which files the game was made from.
    std::string finish(std::span<const SourceFile> sources) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Refuses a damaged pack. It is trusted as the program beside it is, so never open a stranger's.
std::unique_ptr<Loader> pack_loader(std::string bytes);

} // namespace troupe
