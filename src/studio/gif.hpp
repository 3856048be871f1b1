#pragma once

#include <troupe/gfx/image.hpp>

#include <cgif.h>

#include <memory>

namespace troupe::detail {

/// Writes a looping clip. A frame of up to 255 colours keeps them exactly.
class GifWriter {
public:
    GifWriter(std::string path, Size size);

    /// Shown for that many hundredths of a second.
    void add(const Image& frame, int hundredths);
    /// It must have a frame.
    void finish();

private:
    std::string path_;
    Image last_;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif_;
};

} // namespace troupe::detail
