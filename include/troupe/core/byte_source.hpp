#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace troupe {

/// Bytes that are read in parts and need not be in the program's memory: a file, or what a page has
/// fetched. A fault is an Error that is worded to follow a file's name.
class ByteSource {
public:
    virtual ~ByteSource() = default;

    virtual std::uint64_t size() const = 0;
    /// Fills `into`. The caller keeps within `size`.
    virtual void read(std::uint64_t offset, std::span<char> into) = 0;
};

std::unique_ptr<ByteSource> memory_source(std::string bytes);

} // namespace troupe
