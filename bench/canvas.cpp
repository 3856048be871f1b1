#include "bench.hpp"
#include "painters.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/random.hpp>
#include <troupe/core/trig.hpp>
#include <troupe/stage/draw_map.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::bench {
namespace {

constexpr int variety = 32;

// A sheet of ragged blobs that fill most of their 16x16 cells, as sprites and tiles do.
std::vector<Picture> make_pictures(Coverage coverage) {
    Random random(1);
    Image sheet({128, 16 * variety / 8});
    for (int y = 0; y < sheet.size().height; ++y) {
        for (int x = 0; x < sheet.size().width; ++x) {
            const double depth =
                8.2 - length(Vec2{x % 16 - 7.5, y % 16 - 7.5}) + random.real(-0.7, 0.7);
            const double alpha = coverage == Coverage::opaque ? 1
                                 : coverage == Coverage::soft ? depth / 6
                                 : depth > 0                  ? 1
                                                              : 0;
            const Color color =
                rgb(static_cast<std::uint32_t>(random.next()) | 0x100); // never the key
            sheet.set({x, y}, color.with_alpha(
                                  static_cast<std::uint8_t>(std::clamp(alpha, 0.0, 1.0) * 255)));
        }
    }
    const Picture whole(std::move(sheet));
    std::vector<Picture> pictures;
    pictures.reserve(variety);
    for (int i = 0; i < variety; ++i) pictures.push_back(whole.cells({16, 16}, {i % 8, i / 8}));
    return pictures;
}

Painting sprites(Coverage coverage) {
    Random random(2);
    Painting painting{{640, 360}, make_pictures(coverage)};
    for (int i = 0; i < 10'000; ++i) {
        painting.strokes.push_back({static_cast<std::size_t>(random.between(0, variety - 1)),
                                    {random.between(-8, 631), random.between(-8, 351)}});
    }
    return painting;
}

// An opaque layer under three with holes, scrolled so that no tile is aligned.
constexpr Point scroll{5, 3};

Map tile_map(Size cells) {
    Map map;
    for (const Coverage coverage : {Coverage::opaque, Coverage::on_or_off}) {
        for (const Picture& picture : make_pictures(coverage))
            map.tiles.push_back({.picture = picture});
    }
    for (int depth = 0; depth < 4; ++depth) {
        Layer layer{.cells = Grid<TileRef>(Area::of({}, cells)), .ink = {0, 0, 16, 16}};
        for (int y = 0; y < cells.height; ++y) {
            for (int x = 0; x < cells.width; ++x) {
                const auto tile =
                    static_cast<std::uint32_t>(Hasher().add(depth, x, y).value() % variety);
                layer.cells.set({x, y}, TileRef(1 + tile + (depth > 0 ? variety : 0)));
            }
        }
        map.layers.push_back(std::move(layer));
    }
    return map;
}

Painting tiles_of(const Map& map, Size size) {
    Painting painting{size};
    for (std::size_t i = 1; i < map.tiles.size(); ++i)
        painting.pictures.push_back(map.tiles[i].picture);
    for (const Layer& layer : map.layers) {
        for (int y = 0; 16 * y < size.height + scroll.y; ++y) {
            for (int x = 0; 16 * x < size.width + scroll.x; ++x) {
                painting.strokes.push_back(
                    {layer.cells.at({x, y}).index() - 1, Point{16 * x, 16 * y} - scroll});
            }
        }
    }
    return painting;
}

/// The share of pixels that have a channel further apart than that.
double share_apart(const Image& a, const Image& b, int allowed) {
    double apart = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        int largest = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            const auto channel = [&](const Image& image) {
                return static_cast<int>(image.pixels()[i] >> shift & 255);
            };
            largest = std::max(largest, std::abs(channel(a) - channel(b)));
        }
        apart += largest > allowed ? 1 : 0;
    }
    return apart / static_cast<double>(a.pixels().size());
}

using Draw = std::function<void(Canvas&)>;

std::vector<Table::Cell> compare(const std::string& name, const Painting& painting,
                                 const Draw& draw, double unit, int rounds) {
    Image image(painting.size, backdrop);
    Canvas canvas(image);
    const auto sdl = sdl_painter(painting);
    const auto pixman = pixman_painter(painting);
    const std::vector<std::function<void()>> contenders{
        [&] { draw(canvas); }, [&] { sdl->paint(); }, [&] { pixman->paint(); }};
    race(contenders, 1);
    // SDL blends by 256ths and rounds down, which adds up where sprites overlap.
    const int allowed = painting.pictures.back().coverage() == Coverage::soft ? 16 : 0;
    const double from_sdl = share_apart(image, sdl->result(), allowed);
    const double from_pixman = share_apart(image, pixman->result(), 0);
    // Turned, pixman rounds a few samples the other way. SDL places the whole picture otherwise,
    // and its scaled blit stretches what is left of a clipped one.
    const double sdl_share = painting.turned ? 1 : painting.scale != 1 ? 0.1 : 0;
    if (from_pixman > (painting.turned ? 0.01 : 0) || from_sdl > sdl_share) {
        throw Error(
            fmt::format("{}: {:.2f}% of the pixels differ from SDL's and {:.2f}% from pixman's",
                        name, 100 * from_sdl, 100 * from_pixman));
    }
    const auto times = race(contenders, rounds);
    return {name, times[0].median / unit, times[1].median / unit, times[2].median / unit,
            std::min(times[1].median, times[2].median) / times[0].median};
}

void draw_strokes(Canvas& canvas, const Painting& painting) {
    const Vec2 scale = to_vec(Point{painting.scale, painting.scale});
    for (const auto& [index, at, turn] : painting.strokes) {
        const Picture& picture = painting.pictures[index];
        if (painting.turned) {
            canvas.draw(picture, at + Point{8, 8}, {.pivot = {8, 8}, .turn = turn});
        } else if (painting.scale != 1) {
            canvas.draw(picture, at, {.scale = scale});
        } else {
            canvas.draw_flipped(picture, at, {.x = painting.flipped});
        }
    }
}

Table sprite_table(int rounds) {
    Table table{"Canvas: ns for a 16x16 sprite at 640x360; the ratio is to the faster peer",
                {"sprites", "Troupe", "SDL2", "pixman", "ratio"}};
    for (const std::string_view how : {"", ", flipped", ", turned", ", at scale 2"}) {
        for (const auto& [name, coverage] :
             {std::pair("on-or-off alpha", Coverage::on_or_off), {"real alpha", Coverage::soft}}) {
            Painting painting = sprites(coverage);
            painting.flipped = how == ", flipped";
            painting.turned = how == ", turned";
            painting.scale = how == ", at scale 2" ? 2 : 1;
            Random random(3);
            for (Stroke& stroke : painting.strokes)
                stroke.turn = painting.turned ? random.real(0, 2 * pi) : 0;
            const bool is_slow = painting.turned || painting.scale != 1;
            table.rows.push_back(compare(
                name + std::string(how), painting,
                [&](Canvas& canvas) { draw_strokes(canvas, painting); },
                static_cast<double>(painting.strokes.size()), is_slow ? rounds / 10 + 1 : rounds));
        }
    }
    return table;
}

} // namespace

Tables canvas_benchmarks(const Options& options) {
    const int rounds = options.smoke ? 1 : 120;
    const Map small = tile_map({128, 128});
    const auto drawing = [](const Map& map, Point corner) {
        return [&map, corner](Canvas& canvas) {
            Canvas moved = canvas.seen_from(corner + scroll);
            draw_map(moved, map);
        };
    };
    Table layers{"Canvas: microseconds for four full layers of 16 px tiles",
                 {"canvas", "Troupe", "SDL2", "pixman", "ratio"}};
    for (const Size size : {Size{640, 360}, Size{1920, 1080}}) {
        layers.rows.push_back(compare(fmt::format("{}x{}", size.width, size.height),
                                      tiles_of(small, size), drawing(small, {}), 1000, rounds));
    }

    const int side = options.smoke ? 256 : 4096;
    const Map large = tile_map({side, side});
    Image image({640, 360});
    Canvas canvas(image);
    const auto times = race({[&] { drawing(small, {})(canvas); },
                             [&] { drawing(large, {8 * side, 8 * side})(canvas); }},
                            rounds);
    const Table sizes{
        "Canvas: microseconds for the same 640x360 view of a small map and a large one",
        {"cells a side", "Troupe"},
        {{128.0, times[0].median / 1000}, {1.0 * side, times[1].median / 1000}}};
    return {sprite_table(rounds), layers, sizes};
}

} // namespace troupe::bench
