#include "stand_in.hpp"

#include <troupe/gfx/canvas.hpp>

#include <algorithm>
#include <array>

namespace troupe::tool {
namespace {

/// Rows with a space between them: a body, and a pair of legs for each of three frames.
struct Art {
    int side;
    Rect side_view_box;
    Rect top_view_box;
    std::string_view body;
    std::array<std::string_view, 3> legs;
};

constexpr Art large{
    16,
    {3, 2, 10, 14},
    {3, 8, 10, 8},
    "..rrr......ttt "
    ".rrrrr....ttttt "
    ".y..rrr..ttt..y "
    "....rrrrtttt "
    "....yyyyyyyy "
    "....ssssssss "
    "....sssksskss "
    "....ssssssss "
    "....wwwwwwww "
    ".....tttrrr "
    "....stttrrrs "
    ".....rrrttt",
    {".....rr..tt .....yy..yy", "....rr....tt ...yy......yy", "......rrtt .......yy"}};

constexpr Art small{8,
                    {1, 1, 6, 7},
                    {1, 3, 6, 5},
                    ".rr..tt ..rrtt ..sksk ..ttrr",
                    {"..r..t ..y..y", ".r....t .y....y", "...rt ...yy"}};

Color color_of(char letter) {
    switch (letter) {
    case 'r': return rgb(0xe0524d);
    case 't': return rgb(0x3fb8a8);
    case 'y': return rgb(0xffd166);
    case 's': return rgb(0xffd9b3);
    case 'w': return white;
    case 'k': return rgb(0x1f1b2e);
    default: return transparent;
    }
}

// With a dark outline, so that it shows on any map.
Picture frame_of(const Art& art, std::string_view legs, int scale) {
    Image figure({art.side, art.side});
    Point at{0, 1};
    for (const char letter : std::string(art.body) + " " + std::string(legs)) {
        figure.set(at, color_of(letter));
        at = letter == ' ' ? Point{0, at.y + 1} : at + Point{1, 0};
    }
    Image frame({art.side * scale, art.side * scale});
    const Vec2 enlarged = to_vec(Point{scale, scale});
    for (const Point step : {Point{-scale, 0}, {scale, 0}, {0, -scale}, {0, scale}}) {
        Canvas(frame).draw(figure, step, {.scale = enlarged, .flash = color_of('k')});
    }
    Canvas(frame).draw(figure, {}, {.scale = enlarged});
    return Picture(std::move(frame));
}

} // namespace

Character stand_in(int tile, bool platformer) {
    const Art& art = tile < 14 ? small : large;
    const int scale = std::clamp(tile / 16, 1, 8);
    Sprite sprite{.size = {art.side * scale, art.side * scale}};
    for (const std::string_view legs : art.legs)
        sprite.frames.push_back({frame_of(art, legs, scale), 110});

    const Rect box = platformer ? art.side_view_box : art.top_view_box;
    const double pace = scale * (tile < 14 ? 0.7 : 1);
    const std::vector<int> walk{1, 0, 2, 0};
    return {.name = "(stand-in)",
            .sprite = std::make_shared<const Sprite>(std::move(sprite)),
            .box = Rect{box.x * scale, box.y * scale, box.width * scale, box.height * scale},
            .tuning = {.speed = {100 * pace, platformer ? 0 : 100 * pace},
                       .acceleration = {1200 * pace, 1200 * pace}},
            .mirror = "face_left",
            .animations = {{.when = {"airborne"}, .frames = {1}},
                           {.when = {"moving_left"}, .frames = walk},
                           {.when = {"moving_right"}, .frames = walk},
                           {.when = {"moving_up"}, .frames = walk},
                           {.when = {"moving_down"}, .frames = walk},
                           {.frames = {0}}},
            .control =
                platformer ? Control(Platformer{.jump_height = 56 * pace}) : Control(TopDown{})};
}

} // namespace troupe::tool
