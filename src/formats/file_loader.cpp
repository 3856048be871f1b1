#include <troupe/formats/file_loader.hpp>

#include "formats/readers.hpp"
#include "formats/source_files.hpp"

namespace troupe {
namespace {

using namespace formats;

class FileLoader final : public Loader {
public:
    explicit FileLoader(const Path& folder)
        : folder_(folder), sources_((folder / ".").lexically_normal()) {}

    bool exists(const std::string& name) override {
        sources_.watch(path_of(name));
        std::error_code ignored;
        return std::filesystem::exists(path_of(name), ignored);
    }

    Map map(const std::string& name, const std::string& level) override {
        const LevelFile& file = level_file(name);
        return file.read(file.find(level), reading_);
    }
    std::vector<LevelInfo> levels(const std::string& name) override {
        return level_file(name).levels();
    }
    Sprite sprite(const std::string& name) override { return read_sprite(path_of(name), reading_); }
    Character character(const std::string& name) override {
        return read_character(path_of(name), reading_);
    }
    Sound sound(const std::string& name) override { return read_sound(path_of(name), sources_); }
    std::string bytes(const std::string& name) override { return sources_.bytes(path_of(name)); }

    const std::vector<SourceFile>& sources() const override { return sources_.digests(); }
    bool changed() override { return sources_.changed(); }
    void forget() override {
        // Merging keeps the newer of two.
        reading_.images.merge(old_images_);
        level_files_.merge(old_level_files_);
        swap_with_forgotten();
        reading_.images.clear();
        level_files_.clear();
    }
    void swap_with_forgotten() override {
        reading_.images.swap(old_images_);
        reading_.tiled_projects.clear();
        level_files_.swap(old_level_files_);
    }

private:
    Path path_of(const std::string& name) const { return resolve(folder_ / "", name); }

    const LevelFile& level_file(const std::string& name) {
        return level_files_.try_emplace(name, path_of(name), sources_).first->second;
    }

    Path folder_;
    SourceFiles sources_;
    Reading reading_{.files = sources_}; // its pictures are shared by all levels
    std::map<std::string, LevelFile> level_files_;
    std::map<Path, std::shared_ptr<const Image>> old_images_;
    std::map<std::string, LevelFile> old_level_files_;
};

} // namespace

std::unique_ptr<Loader> file_loader(const std::string& folder) {
    return std::make_unique<FileLoader>(folder);
}

} // namespace troupe
