#include "ui/button_art.hpp"

#include "context/viewer.hpp"

#include <troupe/gfx/canvas.hpp>
#include <troupe/text/utf8.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

constexpr int button_height = 11;
constexpr Color cap_color = rgb(0xf2efe6);
constexpr Color rim_color = rgb(0x9a96b0);
constexpr Color body_color = rgb(0x34314a);
constexpr Color lit_color = rgb(0xff5a5a);

// In the order of `Pad`: below, right, left and above.
constexpr std::array xbox_colors{rgb(0x2f9e44), rgb(0xd6403a), rgb(0x2f74d6), rgb(0xc48a00)};
constexpr std::array shape_colors{rgb(0x8fb8ff), rgb(0xff7b7b), rgb(0xff9fe0), rgb(0x5fe0b8)};
constexpr std::array<std::string_view, 4> shape_art{
    "#...# .#.#. ..#.. .#.#. #...#", ".###. #...# #...# #...# .###.",
    "##### #...# #...# #...# #####", "..#.. .#.#. .#.#. #...# #####"};

// A box whose corners are cut in by that many pixels.
void fill_rounded(Canvas& canvas, Area area, int cut, Color color) {
    for (int i = 0; i <= cut; ++i) {
        canvas.fill_rect(
            {area.x + cut - i, area.y + i, area.width - 2 * (cut - i), area.height - 2 * i}, color);
    }
}

int ink_width(std::string_view label) { return measure_text(label).width - 1; }

void write_label(Canvas& canvas, std::string_view label, Color color) {
    canvas.text({(canvas.size().width - ink_width(label)) / 2, 0}, label, {.color = color});
}

Image disc(Color rim, Color inside) {
    Image image({button_height, button_height});
    Canvas canvas(image);
    canvas.fill_circle({5, 5}, 5, inside);
    canvas.circle({5, 5}, 5, rim);
    return image;
}

Picture face_button(std::size_t place, PadFamily family, std::string_view name) {
    const bool is_xbox = family == PadFamily::xbox;
    Image image = is_xbox ? disc(xbox_colors.at(place), xbox_colors.at(place))
                          : disc(family == PadFamily::nintendo ? cap_color : rim_color,
                                 family == PadFamily::nintendo ? cap_color : body_color);
    Canvas canvas(image);
    if (family == PadFamily::playstation) {
        for (int i = 0; i < std::ssize(shape_art.at(place)); ++i) {
            if (shape_art.at(place)[static_cast<std::size_t>(i)] == '#')
                canvas.dot({3 + i % 6, 3 + i / 6}, shape_colors.at(place));
        }
    } else {
        write_label(canvas, name.substr(name.size() - 1), is_xbox ? white : body_color);
    }
    return Picture(std::move(image));
}

Picture direction_pad(Pad button) {
    Image image({button_height, button_height});
    Canvas canvas(image);
    for (const int inset : {0, 1}) {
        const Color color = inset == 0 ? rim_color : body_color;
        canvas.fill_rect({3 + inset, inset, 5 - 2 * inset, 11 - 2 * inset}, color);
        canvas.fill_rect({inset, 3 + inset, 11 - 2 * inset, 5 - 2 * inset}, color);
    }
    const Point arm = button == Pad::up     ? Point{4, 1}
                      : button == Pad::down ? Point{4, 7}
                      : button == Pad::left ? Point{1, 4}
                                            : Point{7, 4};
    canvas.fill_rect(Area::of(arm, {3, 3}), white);
    return Picture(std::move(image));
}

} // namespace

std::string legible_name(Source source, int player, const Font* font) {
    const Viewer* viewer = Viewer::current();
    if (viewer == nullptr) return source.name();
    std::string name = viewer->devices.name(source, player);
    const Font& used = font != nullptr ? *font : built_in_font();
    return missing_glyphs(name, used).empty() ? name : source.name();
}

Picture pill(std::string_view label) {
    Image image({ink_width(label) + 8, button_height});
    Canvas canvas(image);
    fill_rounded(canvas, image.area(), 2, rim_color);
    fill_rounded(canvas, {1, 1, image.size().width - 2, button_height - 2}, 1, body_color);
    write_label(canvas, label, white);
    return Picture(std::move(image));
}

Picture key_picture(std::string_view label) {
    Image image({std::max(ink_width(label) + 6, button_height), button_height});
    Canvas canvas(image);
    fill_rounded(canvas, image.area(), 1, rim_color);
    fill_rounded(canvas, {0, 0, image.size().width, button_height - 1}, 1, cap_color);
    write_label(canvas, label, body_color);
    return Picture(std::move(image));
}

Picture short_key_picture(std::string label, int width) {
    while (!label.empty() && ink_width(label) + 6 > width) {
        const std::size_t space = label.find(' ');
        const std::size_t vowel = label.find_last_of("aeiou");
        if (space != std::string::npos) {
            std::string_view rest = label;
            label.replace(0, space + 1, space > 0 ? to_utf8(take_character(rest)) : "");
        } else if (vowel != std::string::npos && vowel > 0) {
            label.erase(vowel, 1);
        } else {
            std::string_view rest = label;
            take_last_character(rest);
            label.resize(rest.size());
        }
    }
    return key_picture(label);
}

Picture mouse_picture(Mouse button) {
    Image image({9, button_height});
    Canvas canvas(image);
    fill_rounded(canvas, image.area(), 2, rim_color);
    fill_rounded(canvas, {1, 1, 7, 9}, 1, cap_color);
    canvas.line({4, 1}, {4, 5}, rim_color);
    canvas.line({1, 5}, {7, 5}, rim_color);
    const Area lit =
        button == Mouse::middle ? Area{3, 1, 3, 4} : Area{button == Mouse::left ? 1 : 5, 1, 3, 4};
    canvas.fill_rect(lit, lit_color);
    return Picture(std::move(image));
}

Picture pad_picture(Pad button, PadFamily family, std::string_view name) {
    if (button <= Pad::y) return face_button(static_cast<std::size_t>(button), family, name);
    if (button >= Pad::up && button <= Pad::right) return direction_pad(button);
    if (button < Pad::stick_left || button > Pad::aim_down) return pill(name);
    const std::string stick = button < Pad::aim_left ? "L" : "R";
    return pill(stick + std::string(name.substr(name.find(' ') + 1)));
}

} // namespace troupe::detail
