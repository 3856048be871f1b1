#include "platform/storage.hpp"

#include "platform/web/page.hpp"

#include <troupe/core/error.hpp>

#include <deque>
#include <sstream>

namespace troupe::detail {
namespace {

constexpr const char* storage_refused = "the browser does not allow this page any storage";

std::string fetched_bytes(int size) {
    std::string bytes(static_cast<std::size_t>(size), '\0');
    page::copy_fetched(bytes.data());
    return bytes;
}

class PageFiles final : public StoredFiles {
public:
    explicit PageFiles(std::string path) : folder(std::move(path)) {}

    std::string place_of(const std::string& name) const override { return folder + name; }

    std::optional<std::string> read(const std::string& name) const override {
        const int size = page::fetch_file((folder + name).c_str());
        if (size == page::unreadable) throw Error(storage_refused);
        return size == page::missing ? std::nullopt : std::optional(fetched_bytes(size));
    }

    std::vector<std::string> slot_files() const override {
        std::vector<std::string> names;
        std::istringstream lines(fetched_bytes(page::fetch_slot_names(folder.c_str())));
        for (std::string name; std::getline(lines, name);) names.push_back(name);
        return names;
    }

    // As the game starts, that is all that the page has of one.
    std::optional<std::string> read_start(const std::string& name) const override {
        return read(name);
    }

    bool fetch(const std::string& name) const override {
        return page::want_slot((folder + name).c_str());
    }

    std::vector<std::string> stashes() const override {
        std::vector<std::string> all;
        for (int size = 0; (size = page::fetch_stash(folder.c_str(), all.size())) >= 0;)
            all.push_back(fetched_bytes(size));
        return all;
    }

    void write(const std::string& name, std::string_view bytes) override {
        page::write_file((folder + name).c_str(), bytes.data(), bytes.size());
    }
    void remove(const std::string& name) override { page::remove_file((folder + name).c_str()); }
    void set_aside(const std::string& name) override { page::set_aside((folder + name).c_str()); }

    /// With its last slash.
    std::string folder;
};

struct QueuedEdit {
    PageFiles files;
    Storage::Edit edit;
    std::promise<void> done{};
    std::exception_ptr fault{};
};

// The page makes them in order, even after the game has quit.
std::deque<QueuedEdit> queued_edits;

class PageStorage final : public Storage {
public:
    explicit PageStorage(const std::filesystem::path& folder) : files_(folder.string() + "/") {}

    const StoredFiles& files() const override { return files_; }
    std::future<void> edit(Edit edit) override { return queue(std::move(edit), true); }
    std::future<void> read(Read read) override { return queue(std::move(read), false); }

    bool can_wait() const override { return false; }
    void stash(std::string_view bytes) override {
        page::stash(files_.folder.c_str(), bytes.data(), bytes.size());
    }

private:
    std::future<void> queue(Edit edit, bool may_write) {
        queued_edits.push_back({files_, std::move(edit)});
        page::queue_edit(files_.folder.c_str(), may_write);
        return queued_edits.back().done.get_future();
    }

    PageFiles files_;
};

} // namespace

std::unique_ptr<Storage> open_storage(const std::filesystem::path& folder) {
    return std::make_unique<PageStorage>(folder);
}

/// Inside the transaction of the oldest edit. False if it is to be undone.
extern "C" bool TROUPE_TO_PAGE(troupe_edit)() {
    QueuedEdit& oldest = queued_edits.front();
    try {
        oldest.edit(oldest.files);
    } catch (...) {
        oldest.fault = std::current_exception();
    }
    return !oldest.fault;
}

extern "C" void TROUPE_TO_PAGE(troupe_edited)(bool is_stored, bool is_full) {
    QueuedEdit oldest = std::move(queued_edits.front());
    queued_edits.pop_front();
    if (is_stored) return oldest.done.set_value();
    const Error fault(is_full ? "the browser's storage is full" : storage_refused);
    oldest.done.set_exception(oldest.fault ? oldest.fault : std::make_exception_ptr(fault));
}

} // namespace troupe::detail
