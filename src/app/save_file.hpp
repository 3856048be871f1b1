#pragma once

#include "core/bytes.hpp"

#include <troupe/stage/saves.hpp>

#include <filesystem>

namespace troupe::detail {

void write_saves(ByteWriter& out, const Saves& saves);
Saves read_saves(ByteReader& in);

/// The file `save` in a folder, and `save.backup`, which is the one before it.
class SaveFile {
public:
    explicit SaveFile(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// The newest that is whole. A damaged file is set aside, with a note. Refuses one from a later
    /// release, which the next store would destroy.
    Saves load();
    void store(const Saves& saves);

private:
    std::filesystem::path folder_;
    std::string last_whole_;
};

/// Any text as a safe name for one folder. Different texts give different names.
std::string folder_name(std::string_view text);

} // namespace troupe::detail
