#pragma once

#include "app/save_changes.hpp"
#include "core/bytes.hpp"
#include "platform/storage.hpp"

namespace troupe::detail {

void write_saves(ByteWriter& out, const Saves& saves);
Saves read_saves(ByteReader& in);

/// A table in the stored file NAME, and in NAME.backup, which is the one before it.
class SaveFile {
public:
    struct Loaded {
        Saves saves{};
        /// Why each file that is there was passed over.
        std::vector<std::string> faults{};
        /// None could be used, though one may be whole. What the run saves must not replace it.
        bool is_out_of_reach = false;
        /// Neither file is there.
        bool is_missing = false;
    };

    SaveFile(std::string name, Envelope envelope) : name_(std::move(name)), envelope_(envelope) {}

    /// The newest that is whole. Refuses one from a later release, which a store would destroy.
    Loaded load(const StoredFiles& files);
    /// For a file that is missing: the next store begins from these.
    void begin_with(const Saves& saves);
    /// Makes those changes to what is stored now. A file that cannot be used is set aside.
    void store(StoredFiles& files, const SaveChanges& changes);

private:
    struct Found;
    Found examine(const StoredFiles& files, const std::string& name) const;

    std::string name_;
    Envelope envelope_;
    bool is_owed_ = false; // since `begin_with`
    // As this run last saw them. They spare it decoding, and outlast damage while it runs.
    Saves saves_;
    std::optional<std::uint64_t> save_digest_;
    std::optional<std::uint64_t> backup_digest_;
};

} // namespace troupe::detail
