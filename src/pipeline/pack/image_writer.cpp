#include "pipeline/pack/image_writer.hpp"

#include "formats/compression.hpp"

#include <tuple>
#include <unordered_map>

namespace troupe::formats {
namespace {

using detail::PixelForm;

/// The pixels of some images that differ from those of the image before, and where they are.
struct PixelChanges {
    detail::ByteWriter runs;
    std::vector<std::span<const Pixel>> changed;

    void add(const Image& image, const Image* before) {
        // Deflate does better with a short stretch than a run of its own would.
        constexpr std::size_t least_kept = 64;
        runs.count(image.size().width);
        runs.count(image.size().height);
        const std::span<const Pixel> pixels = image.pixels();
        if (before == nullptr || before->size() != image.size()) return add_run(0, pixels);
        const std::span<const Pixel> old = before->pixels();
        for (std::size_t at = 0; at < pixels.size();) {
            std::size_t start = at;
            while (start < pixels.size() && pixels[start] == old[start]) ++start;
            std::size_t end = start;
            for (std::size_t i = start; i < pixels.size() && i < end + least_kept; ++i) {
                if (pixels[i] != old[i]) end = i + 1;
            }
            add_run(start - at, pixels.subspan(start, end - start));
            at = end;
        }
    }

    void add_run(std::size_t kept, std::span<const Pixel> pixels) {
        runs.count(kept);
        runs.count(pixels.size());
        changed.push_back(pixels);
    }

    detail::ByteWriter start_blob(PixelForm form) const {
        detail::ByteWriter out;
        out.fixed(static_cast<std::uint64_t>(form), 1);
        out.text(runs.bytes);
        return out;
    }

    std::optional<std::string> with_palette() const {
        std::unordered_map<Pixel, char> numbers;
        detail::ByteWriter palette;
        std::string indices;
        auto last = numbers.end();
        for (const std::span<const Pixel> run : changed) {
            for (const Pixel pixel : run) {
                if (last == numbers.end() || last->first != pixel) {
                    bool is_new = false;
                    std::tie(last, is_new) =
                        numbers.try_emplace(pixel, static_cast<char>(numbers.size()));
                    if (numbers.size() > 256) return {};
                    if (is_new) palette.fixed(pixel, 4);
                }
                indices += last->second;
            }
        }
        detail::ByteWriter out = start_blob(PixelForm::palette);
        out.count(numbers.size());
        return std::move(out.bytes) + palette.bytes + indices;
    }

    std::string without_palette(PixelForm form) const {
        detail::ByteWriter out = start_blob(form);
        Pixel last = 0;
        for (const std::span<const Pixel> run : changed) {
            for (const Pixel pixel : run) {
                out.fixed(detail::add_bytewise(pixel, last, -1), 4);
                if (form == PixelForm::difference) last = pixel;
            }
        }
        return std::move(out.bytes);
    }
};

std::string encode_images(const std::vector<const Image*>& images) {
    PixelChanges changes;
    for (std::size_t i = 0; i < images.size(); ++i)
        changes.add(*images[i], i > 0 ? images[i - 1] : nullptr);
    if (std::optional<std::string> indexed = changes.with_palette()) return std::move(*indexed);
    const auto size_as = [&](PixelForm form) {
        return deflated(changes.without_palette(form)).size();
    };
    const bool is_smooth = size_as(PixelForm::difference) < size_as(PixelForm::whole);
    return changes.without_palette(is_smooth ? PixelForm::difference : PixelForm::whole);
}

} // namespace

ImageWriter::Place ImageWriter::place_of(const Shared& image) {
    if (!digests_.contains(image)) add_together({image});
    return places_.at(digests_.find(image)->second);
}

void ImageWriter::add_together(const std::vector<Shared>& images) {
    std::vector<const Image*> fresh;
    std::map<Digest, std::size_t> indices;
    for (const Shared& image : images) {
        if (digests_.contains(image)) continue;
        const std::string_view bytes(reinterpret_cast<const char*>(image->pixels().data()),
                                     image->pixels().size_bytes());
        const Digest digest{detail::digest_of(bytes),
                            std::uint64_t{crc_of(bytes)} << 32 |
                                static_cast<unsigned>(image->size().width)};
        digests_[image] = digest;
        if (places_.contains(digest) || indices.contains(digest) || add_as_file(*image, digest))
            continue;
        indices[digest] = fresh.size();
        fresh.push_back(image.get());
    }
    if (fresh.empty()) return;
    const std::size_t blob = archive_.add_blob(encode_images(fresh));
    for (const auto& [digest, index] : indices) places_[digest] = {blob, index};
}

// An artist's PNG or JPEG is seldom beaten, unless it is so small that its headings count.
bool ImageWriter::add_as_file(const Image& image, Digest digest) {
    constexpr std::size_t small_file = 4096;
    const std::string file = find_file_(image);
    if (!file.starts_with("\x89PNG") && !file.starts_with("\xff\xd8")) return false;
    if (file.size() < small_file && deflated(encode_images({&image})).size() < file.size())
        return false;
    places_[digest] = {archive_.add_blob(file, ArchiveWriter::Storage::as_it_is)};
    return true;
}

} // namespace troupe::formats
