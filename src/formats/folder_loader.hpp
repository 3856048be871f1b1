#pragma once

#include "formats/reading.hpp"
#include "formats/source_files.hpp"

namespace troupe::formats {

/// A `file_loader`, with what writing a pack needs of it.
class FolderLoader : public Loader {
public:
    virtual SourceFiles& files() = 0;
    virtual Reading& reading() = 0;
    /// Frees the projects that it has parsed.
    virtual void drop_level_files() = 0;
};

std::unique_ptr<FolderLoader> folder_loader(const Path& folder);

} // namespace troupe::formats
