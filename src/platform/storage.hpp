#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::detail {

/// A file whose name begins so is a slot's. Those may be many and large, so a `Storage` brings one
/// into memory only when it is asked to. web/storage.js has both values too.
inline constexpr std::string_view slot_prefix = "slot-";
inline constexpr std::size_t slot_start_bytes = 8400;

/// The files of a `Storage`, by name.
class StoredFiles {
public:
    virtual ~StoredFiles() = default;

    /// Where a file is, for messages.
    virtual std::string place_of(const std::string& name) const = 0;
    /// Empty if there is no such file. Throws if there may be one, but it cannot be read.
    virtual std::optional<std::string> read(const std::string& name) const = 0;
    /// As the game starts: the names of the slots' files, and the first `slot_start_bytes` of one.
    virtual std::vector<std::string> slot_files() const = 0;
    virtual std::optional<std::string> read_start(const std::string& name) const = 0;
    /// Before any other use of a slot's file or its backup. If it is false, return without a
    /// change: the edit or the read is then called again, with them at hand.
    virtual bool fetch(const std::string& /*name*/) const { return true; }
    /// What runs have left with `Storage::stash`, oldest first. An edit that succeeds uses them up.
    virtual std::vector<std::string> stashes() const { return {}; }

    /// Whatever happens meanwhile, a power cut included, the file is afterwards the old or the new.
    virtual void write(const std::string& name, std::string_view bytes) = 0;
    virtual void remove(const std::string& name) = 0;
    /// Renames a file to NAME.damaged, or to NAME.damaged.2 and so on, so that none is lost.
    virtual void set_aside(const std::string& name) = 0;
};

/// What outlasts a run, and is shared by all running copies of a game: a folder, or a part of a
/// browser's database.
class Storage {
public:
    using Edit = std::function<void(StoredFiles&)>;
    using Read = std::function<void(const StoredFiles&)>;

    virtual ~Storage() = default;

    /// For reading as the game starts. A browser has them only until `main` returns.
    virtual const StoredFiles& files() const = 0;
    /// Makes the edit in the background, while no other copy of the game can make one.
    virtual std::future<void> edit(Edit edit) = 0;
    /// In the background too, but perhaps during an edit, and also where none can be made.
    virtual std::future<void> read(Read read) = 0;

    /// A page cannot wait for an edit, and may be closed before it is made.
    virtual bool can_wait() const { return true; }
    /// For such a page: leaves a little for the next edit to find, at once and if there is room.
    /// It replaces this run's last stash.
    virtual void stash(std::string_view /*bytes*/) {}
};

/// `folder` is one that `data_folder` gave.
std::unique_ptr<Storage> open_storage(const std::filesystem::path& folder);

} // namespace troupe::detail
