#pragma once

#include <troupe/content/assets.hpp>
#include <troupe/core/byte_source.hpp>

// All of a game's assets in one file, already read, so that a shipped game needs no reader of any
// editor's files. `troupe export` writes it, and docs/files.md has the format.
namespace troupe {

/// Reads only the pack's index, and each asset when it is asked for. It refuses what is damaged,
/// but a pack is trusted as the program beside it is, so never open a stranger's.
std::unique_ptr<Loader> pack_loader(std::unique_ptr<ByteSource> source);
std::unique_ptr<Loader> pack_loader(std::string bytes);

} // namespace troupe
