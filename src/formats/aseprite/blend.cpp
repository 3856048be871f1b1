// The modes are those of the W3C's Compositing and Blending, with three of the editor's own.
#include "formats/aseprite/blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::formats::aseprite {
namespace {

using Rgb = std::array<double, 3>;

// `multiply`, for a first factor that may be negative.
int times(int a, int b) {
    const int product = a * b + 128;
    return ((product >> 8) + product) >> 8;
}

int over(int a, int b) { return (a * 255 + b / 2) / b; }
std::uint8_t byte(int value) { return static_cast<std::uint8_t>(value); }

Color normal(Color below, Color source, int opacity) {
    const int alpha = times(source.a, opacity);
    if (below.a == 0) return source.with_alpha(byte(alpha));
    const int total = alpha + below.a - times(below.a, alpha);
    const auto mix = [&](int b, int s) { return byte(b + (s - b) * alpha / total); };
    return {mix(below.r, source.r), mix(below.g, source.g), mix(below.b, source.b), byte(total)};
}

Color between(Color from, Color to, int share) {
    const auto mix = [&](int a, int b) { return byte(a + times(b - a, share)); };
    const std::uint8_t alpha = mix(from.a, to.a);
    if (alpha == 0) return transparent;
    if (from.a == 0 || to.a == 0) return (from.a == 0 ? to : from).with_alpha(alpha);
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), alpha};
}

int screen(int b, int s) { return b + s - times(b, s); }
int hard_light(int b, int s) { return s < 128 ? times(b, 2 * s) : screen(b, 2 * s - 255); }

int soft_light(int below, int source) {
    const double b = below / 255.0;
    const double s = source / 255.0;
    const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const double result = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
    return static_cast<int>(std::floor(result * 255 + 0.5));
}

int divide(int b, int s) {
    if (b == 0) return 0;
    return b >= s ? 255 : over(b, s);
}

int channel(int b, int s, Mode mode) {
    switch (mode) {
    case Mode::multiply: return times(b, s);
    case Mode::screen: return screen(b, s);
    case Mode::overlay: return hard_light(s, b);
    case Mode::darken: return std::min(b, s);
    case Mode::lighten: return std::max(b, s);
    case Mode::color_dodge: return divide(b, 255 - s);
    case Mode::color_burn: return 255 - divide(255 - b, s);
    case Mode::hard_light: return hard_light(b, s);
    case Mode::soft_light: return soft_light(b, s);
    case Mode::difference: return std::abs(b - s);
    case Mode::exclusion: return b + s - 2 * times(b, s);
    case Mode::addition: return std::min(b + s, 255);
    case Mode::subtract: return std::max(b - s, 0);
    case Mode::divide: return divide(b, s);
    default: return s;
    }
}

double luminosity(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb with_luminosity(Rgb c, double wanted) {
    const double change = wanted - luminosity(c);
    for (double& part : c) part += change;
    const double grey = luminosity(c);
    const auto [low, high] = std::ranges::minmax(c);
    for (double& part : c) {
        if (low < 0) part = grey + (part - grey) * grey / (grey - low);
        if (high > 1) part = grey + (part - grey) * (1 - grey) / (high - grey);
    }
    return c;
}

// Where two channels are equal, the editor can pick the same one as both lowest and middle, and
// leave the other as it was. Art is made by eye against that, so it is kept.
Rgb with_saturation(Rgb c, double wanted) {
    const auto lower = [&](std::size_t a, std::size_t b) { return c[a] < c[b] ? a : b; };
    const auto higher = [&](std::size_t a, std::size_t b) { return c[a] > c[b] ? a : b; };
    const std::size_t low = lower(0, lower(1, 2));
    const std::size_t high = higher(0, higher(1, 2));
    std::size_t middle = 1;
    if (c[0] > c[1] && c[1] <= c[2]) middle = c[0] > c[2] ? 2 : 0;
    if (c[0] <= c[1] && c[1] > c[2]) middle = c[2] > c[0] ? 2 : 0;
    if (c[high] > c[low]) {
        c[middle] = (c[middle] - c[low]) * wanted / (c[high] - c[low]);
        c[high] = wanted;
    } else {
        c[middle] = c[high] = 0;
    }
    c[low] = 0;
    return c;
}

Color mixed(Color below, Color source, Mode mode) {
    if (mode < Mode::hue || mode > Mode::luminosity) {
        return {byte(channel(below.r, source.r, mode)), byte(channel(below.g, source.g, mode)),
                byte(channel(below.b, source.b, mode)), source.a};
    }
    const Rgb b{below.r / 255.0, below.g / 255.0, below.b / 255.0};
    const Rgb s{source.r / 255.0, source.g / 255.0, source.b / 255.0};
    Rgb shade = mode == Mode::color ? s : b;
    if (mode == Mode::hue) shade = with_saturation(s, saturation(b));
    if (mode == Mode::saturation) shade = with_saturation(b, saturation(s));
    shade = with_luminosity(shade, luminosity(mode == Mode::luminosity ? s : b));
    const auto part = [&](std::size_t i) { return byte(static_cast<int>(255 * shade[i])); };
    return {part(0), part(1), part(2), source.a};
}

} // namespace

// A mode counts only as far as there is something below to blend with.
Color blend(Color below, Color source, Mode mode, int opacity) {
    if (source.a == 0) return below;
    const Color plain = normal(below, source, opacity);
    if (mode == Mode::normal || below.a == 0) return plain;
    const Color blended = normal(below, mixed(below, source, mode), opacity);
    return between(between(plain, blended, below.a), blended,
                   times(below.a, times(source.a, opacity)));
}

} // namespace troupe::formats::aseprite
