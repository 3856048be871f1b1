#pragma once

#include "app/save_file.hpp"
#include "app/slot_changes.hpp"

#include <mutex>

namespace troupe::detail {

/// A `SaveFile` for each slot. A read and a write may call it at once. `stashed` is what closed
/// tabs have left.
class SlotFiles {
public:
    struct Loaded {
        StoredSlot slot{};
        /// Why each file that is there was passed over.
        std::vector<std::string> faults{};
    };

    /// Each with just its summary. It reads only the start of each file.
    static std::vector<StoredSlot> list(const StoredFiles& files, const SlotChanges& stashed);
    /// As it was before this run changed it.
    Loaded load(const StoredFiles& files, const SlotChanges& stashed, const std::string& name);
    /// Makes either the erasures or all the other changes. A replacement that fails stops the later
    /// ones, which may destroy what it was to keep. Any other failure is thrown afterwards.
    void store(StoredFiles& files, const SlotChanges& changes, bool erasures);

    /// Has each slot be kept in memory before it is first changed, so that it can be restored.
    void expect_rewinds();
    /// For one that the run read from a recording.
    void assume_found(const StoredSlot& slot);

private:
    SaveFile& file_of(const std::string& name);
    const Loaded& find(const StoredFiles& files, const SlotChanges& stashed,
                       const std::string& name);
    void store(StoredFiles& files, const std::string& name, const SlotChange& change);

    std::mutex mutex_;
    std::map<std::string, SaveFile> files_;
    std::map<std::string, Loaded> found_;
    bool expects_rewinds_ = false;
};

} // namespace troupe::detail
