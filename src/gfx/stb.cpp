// The one place where the stb headers are compiled.
#include "gfx/stb.hpp"

#include <cstdlib>

// NOLINTBEGIN(*-no-malloc,*-macro-usage)
#define STBI_MALLOC(size) std::malloc(size)
#define STBI_FREE(memory) std::free(memory)
#define STBI_REALLOC(memory, size)                                                                 \
    (std::size_t(size) > troupe::detail::decoder_budget ? nullptr : std::realloc(memory, size))
// NOLINTEND(*-no-malloc,*-macro-usage)

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
