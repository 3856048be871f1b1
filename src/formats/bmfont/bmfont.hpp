#pragma once

#include "formats/reading.hpp"

#include <troupe/gfx/bitmap_font.hpp>

namespace troupe::formats {

/// AngelCode's BMFont format, as text, XML or binary, with the pages that it names.
BitmapFont read_bmfont(const Path& file, FileSource& files = FileSource::disk());

/// Whether the bytes look like one, whatever their file is called.
bool is_bmfont(std::string_view bytes);

} // namespace troupe::formats
