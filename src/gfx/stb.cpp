// The one place where the stb headers are compiled.
#include "gfx/stb.hpp"

#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(*-no-malloc,*-macro-usage)
#define STBI_MALLOC(size) std::malloc(size)
#define STBI_FREE(memory) std::free(memory)
#define STBI_REALLOC(memory, size)                                                                 \
    (std::size_t(size) > troupe::detail::decoder_budget ? nullptr : std::realloc(memory, size))
// A PNG's first chunk of data may be empty, and stb then copies nothing to a null pointer.
#define memcpy(to, from, size) ((size) != 0 ? std::memcpy(to, from, size) : nullptr)
// NOLINTEND(*-no-malloc,*-macro-usage)

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#undef memcpy

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
