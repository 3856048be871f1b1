#pragma once

#include "pipeline/pack/archive_writer.hpp"

#include <functional>

namespace troupe::formats {

/// Puts each different image into a pack once, however many assets use it.
class ImageWriter {
public:
    using Shared = std::shared_ptr<const Image>;
    /// Gives the bytes of the file that the image was read from, or none.
    using FindFile = std::function<std::string(const Image&)>;

    struct Place {
        std::size_t blob = 0;
        std::size_t index = 0;
    };

    ImageWriter(ArchiveWriter& archive, FindFile find_file)
        : archive_(archive), find_file_(std::move(find_file)) {}

    Place place_of(const Shared& image);
    /// Those that are new go into one blob, in which each is only what differs from the one before.
    void add_together(const std::vector<Shared>& images);

private:
    using Digest = std::pair<std::uint64_t, std::uint64_t>;

    bool add_as_file(const Image& image, Digest digest);

    ArchiveWriter& archive_;
    FindFile find_file_;
    std::map<std::weak_ptr<const Image>, Digest, std::owner_less<>> digests_;
    std::map<Digest, Place> places_;
};

} // namespace troupe::formats
