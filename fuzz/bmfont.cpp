#include "fuzz.hpp"

#include "formats/bmfont/bmfont.hpp"
#include "formats/bmfont/tga.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    if (bytes.starts_with('\0')) {
        formats::bmfont::read_tga(bytes);
        return;
    }
    const auto font = make_font(formats::read_bmfont(as_file("input.fnt", bytes)));
    Image frame({48, 32});
    Canvas(frame).text({}, "AB BA é", {.width = 20, .outline = black, .font = font.get()});
}
