// The canvas alone, at 640x360.
#include "wide/art.hpp"
#include "wide/wide.hpp"

#include <troupe/core/trig.hpp>
#include <troupe/gfx/canvas.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace troupe::bench {
namespace {

/// Calls `draw(canvas, place, index)` at `size` places. Each counts as that many items.
template <class Draw>
Subject at_places(std::string name, const Draw& draw, double items = 1) {
    return {std::move(name), [=](int size) {
                Random random(4);
                std::vector<Point> places(static_cast<std::size_t>(size));
                for (Point& at : places) at = {random.between(-8, 631), random.between(-8, 351)};
                const auto image = std::make_shared<Image>(Size{640, 360}, black);
                return Job{[=] {
                               Canvas canvas(*image);
                               for (std::size_t i = 0; i < places.size(); ++i)
                                   draw(canvas, places[i], i);
                           },
                           size * items};
            }};
}

Subject plain_sprites(int side = 16) {
    return at_places("a plain " + std::to_string(side) + " px sprite",
                     [art = blobs(side)](Canvas& canvas, Point at, std::size_t i) {
                         canvas.draw(art[i % 32], at);
                     });
}

/// A turned one has another angle each time. With palettes, each has one of four.
Subject styled_sprites(std::string name, Style style, int side = 16, bool with_palettes = false) {
    const std::vector palettes{shifted_colors(1), shifted_colors(2), shifted_colors(3),
                               shifted_colors(4)};
    return at_places(std::move(name),
                     [=, art = blobs(side)](Canvas& canvas, Point at, std::size_t i) {
                         Style own = style;
                         own.turn *= static_cast<double>(i + 1);
                         if (with_palettes) own.palette = &palettes[i / 32 % 4];
                         canvas.draw(art[i % 32], at, own);
                     });
}

WideCases sprite_cases() {
    const Subject plain = plain_sprites();
    const Style turned{.pivot = {8, 8}, .turn = 0.37};
    const auto soft = [art = blobs(16, Coverage::soft)](Canvas& canvas, Point at, std::size_t i) {
        canvas.draw(art[i % 32], at);
    };
    const auto fading = [art = blobs(16), palette = std::make_shared<Palette>(),
                         step = std::make_shared<int>()](Canvas& canvas, Point at, std::size_t i) {
        if (i == 0) *palette = shifted_colors(++*step);
        canvas.draw(art[i % 32], at, {.palette = palette.get()});
    };
    const auto outlined = [art = blobs(16)](Canvas& canvas, Point at, std::size_t i) {
        for (const Point side : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}})
            canvas.draw(art[i % 32], at + side, {.flash = white});
        canvas.draw(art[i % 32], at);
    };
    const auto clipped = [art = blobs(16)](Canvas& canvas, Point at, std::size_t i) {
        canvas.clipped(Area::of(at, {11, 13})).seen_from({2, 1}).draw(art[i % 32], at);
    };
    const auto cut = [art = blobs(16)](Canvas& canvas, Point at, std::size_t i) {
        canvas.clipped(Area::of(at, {31, 32})).draw(art[i % 32], at, {.scale = {2, 2}});
    };
    const auto image = [glow = Image({16, 16}, white.with_alpha(99))](
                           Canvas& canvas, Point at, std::size_t) { canvas.draw(glow, at); };
    Image frame({64, 64});
    Canvas(frame).draw(blobs(16)[0], {24, 40});
    const auto padded = [picture = Picture(frame)](Canvas& canvas, Point at, std::size_t i) {
        canvas.draw(picture, at, {.pivot = {32, 48}, .turn = 0.37 * static_cast<double>(i)});
    };
    const auto unseen = [=, art = blobs(16)](Canvas& canvas, Point at, std::size_t i) {
        canvas.draw(art[i % 32], at + Point{2000, 0}, turned);
    };
    return {
        {styled_sprites("palette of 32", {}, 16, true), plain, 1000, 2},
        {styled_sprites("palette of 32, 45 px", {}, 45, true), plain_sprites(45), 300, 2},
        {at_places("a new palette each frame", fading), plain},
        {styled_sprites("flipped diagonally", {.flip = {.diagonal = true}}), plain, 1000, 2},
        {styled_sprites("flipped both ways", {.flip = {true, true}}), plain},
        {styled_sprites("turned", turned), plain, 1000, 6},
        {styled_sprites("turned, 100 px", turned, 100), plain_sprites(100), 30},
        {at_places("turned, in a 64 px frame", padded), styled_sprites("turned", turned)},
        {styled_sprites("turned and stretched to a beam",
                        {.pivot = {8, 8}, .scale = {16, 0.25}, .turn = 0.37}),
         styled_sprites("turned", turned), 100},
        {at_places("turned, out of view", unseen), plain},
        {styled_sprites("at scale 2", {.scale = {2, 2}}), plain, 1000, 6},
        {styled_sprites("at scale 1.3 by 0.8", {.scale = {1.3, 0.8}}), plain},
        {styled_sprites("at scale 0.5, 45 px", {.scale = {0.5, 0.5}}, 45), plain_sprites(45), 300},
        {styled_sprites("squashed, 32 px", {.scale = {0.8, 1.2}}, 32), plain_sprites(32), 300},
        {at_places("at scale 2, cut by the clip", cut), styled_sprites("whole", {.scale = {2, 2}})},
        {styled_sprites("tinted", {.tint = rgb(0xff8040)}), plain},
        {styled_sprites("half seen", {.alpha = 0.5}), plain},
        {styled_sprites("flashing", {.flash = white}), plain},
        {styled_sprites("added", {.blend = Blend::add}), plain},
        {styled_sprites("multiplied", {.blend = Blend::multiply}), plain},
        {styled_sprites("erasing", {.blend = Blend::erase}), plain},
        {at_places("real alpha", soft), plain},
        {at_places("outlined by four flashes", outlined), plain},
        {at_places("clipped", clipped), plain},
        {at_places("an image", image), plain},
        {plain_sprites(15), plain},
        {styled_sprites("half seen, 31 px", {.alpha = 0.5}, 31),
         styled_sprites("32 px", {.alpha = 0.5}, 32), 300},
    };
}

Subject shapes(std::string name, void (*draw)(Canvas&, Point)) {
    return at_places(std::move(name),
                     [=](Canvas& canvas, Point at, std::size_t) { draw(canvas, at); });
}

Subject polygons(std::string name, int count, double radius, bool filled) {
    std::vector<Point> corners(static_cast<std::size_t>(count));
    for (int i = 0; Point & corner : corners)
        corner = rounded(direction(2 * pi * i++ / count) * radius);
    return at_places(std::move(name), [=](Canvas& canvas, Point at, std::size_t) {
        if (filled) return canvas.seen_from(-at).fill_polygon(corners, white);
        canvas.seen_from(-at).polygon(corners, white);
    });
}

Subject panels(std::string name, int side, Area center) {
    return at_places(std::move(name),
                     [=, art = blobs(side)](Canvas& canvas, Point at, std::size_t i) {
                         canvas.panel(art[i % 32], center, Area::of(at, {150, 70}));
                     });
}

Subject repeats(std::string name, int side) {
    return at_places(std::move(name), [art = blobs(side)](Canvas& canvas, Point at, std::size_t i) {
        canvas.repeat(art[i % 32], Area::of(at, {150, 70}));
    });
}

WideCases shape_cases() {
    const Subject plain = plain_sprites();
    const Subject tiled = repeats("16 px repeated over 150x70", 16);
    return {
        {shapes("a dot", [](Canvas& c, Point at) { c.dot(at, white); }), plain},
        {shapes("a 16 px box",
                [](Canvas& c, Point at) { c.fill_rect(Area::of(at, {16, 16}), white); }),
         plain},
        {shapes("a see-through one",
                [](Canvas& c, Point at) {
                    c.fill_rect(Area::of(at, {16, 16}), white.with_alpha(128));
                }),
         plain},
        {shapes("its outline", [](Canvas& c, Point at) { c.rect(Area::of(at, {16, 16}), white); }),
         plain},
        {shapes("a 40 px line",
                [](Canvas& c, Point at) { c.line(at, at + Point{40, at.x % 40}, white); }),
         plain},
        {shapes("a 17 px circle", [](Canvas& c, Point at) { c.circle(at, 8, white); }), plain},
        {shapes("a 17 px disc", [](Canvas& c, Point at) { c.fill_circle(at, 8, white); }), plain},
        {shapes("a long line, out of view",
                [](Canvas& c, Point at) { c.line({-5000, at.y + 900}, {5000, 4000}, white); }),
         plain},
        {shapes("a large disc, out of view",
                [](Canvas& c, Point at) { c.fill_circle(at + Point{2000, 0}, 100, white); }),
         plain},
        {polygons("a 20 px hexagon's outline", 6, 10, false), plain},
        {polygons("a 20 px hexagon", 6, 10, true), plain},
        {polygons("a 200 px polygon of 300 corners", 300, 100, true),
         polygons("of 6", 6, 100, true), 20},
        {repeats("2 px repeated", 2), tiled, 50},
        {panels("a nine-slice", 48, {16, 16, 16, 16}), tiled, 50},
        {panels("a nine-slice of 8 px tiles", 24, {8, 8, 8, 8}), tiled, 50},
        {panels("a nine-slice of a large picture", 256, {16, 16, 224, 224}), tiled, 50},
        {panels("a nine-slice with a 1 px centre", 9, {4, 4, 1, 1}), tiled, 50},
    };
}

/// For each character.
Subject words(std::string name, TextStyle style, const std::shared_ptr<const Font>& font = {}) {
    static constexpr std::string_view text = "Five boxing wizards jump quickly";
    return at_places(
        std::move(name),
        [=](Canvas& canvas, Point at, std::size_t) {
            TextStyle own = style;
            own.font = font.get();
            canvas.text({at.x / 4, at.y}, text, own);
        },
        text.size());
}

// The project's only font has one glyph, so these cases take one of the machine's.
std::shared_ptr<const Font> installed_font() {
    const std::filesystem::path path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (!exists(path)) return {};
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return decode_font(bytes.str(), 14);
}

WideCases text_cases() {
    const Subject plain = words("a character", {});
    WideCases cases{
        {plain, plain_sprites(), 100},
        {words("coloured, with a shadow", {.color = rgb(0xffd040), .shadow = black}), plain, 100},
        {words("wrapped and centred", {.align = Align::center, .width = 70}), plain, 100},
        {words("at scale 2", {.scale = 2}), plain, 100},
        {words("at scale 3, coloured", {.color = rgb(0xffd040), .scale = 3}), plain, 100},
    };
    if (const auto font = installed_font()) {
        cases.push_back({words("TrueType", {}, font), plain, 100});
        cases.push_back({words("TrueType, wrapped", {.width = 90}, font), plain, 100});
    }
    return cases;
}

const WideTopic sprite_topic("sprites", sprite_cases);
const WideTopic shape_topic("shapes and panels", shape_cases);
const WideTopic text_topic("text", text_cases);

} // namespace
} // namespace troupe::bench
