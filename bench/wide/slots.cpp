// What save slots cost a game that has large ones, or many.
#include "wide/wide.hpp"

#include "app/profile_files.hpp"

#include <random>

namespace troupe::bench::save_slots {
namespace {

using namespace detail;

/// Ten slots on disk, each of that many kilobytes.
struct Shelf {
    std::filesystem::path path = std::filesystem::temp_directory_path() /
                                 ("troupe-bench-" + std::to_string(std::random_device()()));
    std::unique_ptr<Storage> storage = open_storage(path);

    explicit Shelf(int kilobytes) {
        Saves saves;
        saves.set("world", std::string(static_cast<std::size_t>(kilobytes) * 1000, 'a'));
        ProfileChanges changes;
        for (int i = 0; i < 10; ++i) changes.slots.replace(std::to_string(i), saves);
        storage->edit([&](StoredFiles& files) { ProfileFiles().store(files, changes); }).get();
    }
    ~Shelf() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

Job starting(int kilobytes) {
    return {[shelf = std::make_shared<Shelf>(kilobytes)] {
        ProfileFiles().load(shelf->storage->files());
    }};
}

WideCases cases() {
    return {{{"starting with ten slots of that many KB", starting},
             {"the same with 10 KB each", [](int) { return starting(10); }},
             100,
             2}};
}

const WideTopic slot_topic("Save slots", cases);

} // namespace
} // namespace troupe::bench::save_slots
