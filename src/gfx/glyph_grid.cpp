#include <troupe/gfx/bitmap_font.hpp>

#include <troupe/core/error.hpp>
#include <troupe/gfx/canvas.hpp>
#include <troupe/text/characters.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace troupe {
namespace {

Picture tintable_sheet(const Picture& sheet) {
    Image image(sheet.size());
    Canvas(image).draw(sheet, {});
    if (sheet.coverage() == Coverage::opaque) {
        std::map<Pixel, std::int64_t> counts;
        for (const Pixel pixel : image.pixels()) ++counts[pixel];
        const auto commonest =
            std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
        image.make_transparent(to_color(commonest->first));
    }
    const std::span<Pixel> pixels = image.pixels();
    const auto solid = std::ranges::find_if(pixels, [](Pixel pixel) { return pixel >> 24 == 255; });
    const Color ink = solid != pixels.end() ? to_color(*solid) : white;
    const auto is_ink = [&](Pixel pixel) {
        return pixel == to_pixel(ink.with_alpha(static_cast<std::uint8_t>(pixel >> 24)));
    };
    if (std::ranges::all_of(pixels, is_ink)) {
        for (Pixel& pixel : pixels) pixel = (pixel >> 24) * 0x01010101;
    }
    return Picture(std::move(image));
}

/// Less the empty columns on each side.
Picture trimmed_sideways(const Picture& cell) {
    const auto is_empty = [&](int x) {
        return cell.part({x, 0, 1, cell.size().height}).coverage() == Coverage::none;
    };
    int left = 0;
    int right = cell.size().width;
    while (left < right && is_empty(left)) ++left;
    while (left < right && is_empty(right - 1)) --right;
    return cell.part({left, 0, right - left, cell.size().height});
}

int baseline_of(const BitmapFont& font) {
    for (const char32_t upright : std::u32string_view(U"HEAНЕА10")) {
        const auto found = std::ranges::find(font.glyphs, upright, &BitmapFont::Entry::character);
        if (found != font.glyphs.end())
            return font.line_height - found->glyph.picture.pixels().blank_below;
    }
    return font.line_height;
}

/// How many columns and rows of whole cells there are.
Size count_cells(Size sheet, const GlyphGrid& grid) {
    const auto count = [](int side, int cell, int margin, int gap) {
        const bool fits = cell >= 1 && cell <= side && margin >= 0 && margin <= side - cell &&
                          gap >= 0 && gap <= max_image_side;
        return fits ? (side - margin + gap) / (cell + gap) : 0;
    };
    const Size cells{count(sheet.width, grid.cell.width, grid.margin.width, grid.gap.width),
                     count(sheet.height, grid.cell.height, grid.margin.height, grid.gap.height)};
    if (cells.empty()) {
        throw Error(fmt::format(
            "a cell of {}x{} px, with its margin and gap, does not fit a sheet of {}x{}",
            grid.cell.width, grid.cell.height, sheet.width, sheet.height));
    }
    if (cells.area() > 262'144) throw Error("has more than the limit of 262,144 cells");
    return cells;
}

} // namespace

BitmapFont cut_into_glyphs(const Picture& sheet, const GlyphGrid& grid) {
    const Size cells = count_cells(sheet.size(), grid);
    std::u32string characters = to_utf32(grid.characters);
    for (char32_t i = 0; grid.characters.empty() && i < cells.area(); ++i)
        characters += static_cast<char32_t>(grid.first + i);

    const Picture art = tintable_sheet(sheet);
    const int spacing = std::clamp(grid.spacing, -max_image_side, max_image_side);
    BitmapFont font{.line_height = grid.cell.height};
    font.glyphs.push_back(
        {' ',
         {{}, {}, (grid.proportional ? (grid.cell.width + 1) / 2 : grid.cell.width) + spacing}});
    Point at;
    for (const char32_t character : characters) {
        if (is_line_end(character) && !grid.characters.empty()) {
            if (at.x > 0) at = {0, at.y + 1};
            continue;
        }
        if (at.x == cells.width) at = {0, at.y + 1};
        if (at.y >= cells.height) {
            throw Error(fmt::format("has {} rows of {} cells, which is too few for its characters",
                                    cells.height, cells.width));
        }
        Picture cell =
            art.part(Area::of({grid.margin.width + at.x * (grid.cell.width + grid.gap.width),
                               grid.margin.height + at.y * (grid.cell.height + grid.gap.height)},
                              grid.cell));
        ++at.x;
        if (cell.coverage() == Coverage::none || character == ' ') continue;
        if (grid.proportional) cell = trimmed_sideways(cell);
        const int advance = cell.size().width + (grid.proportional ? 1 : 0) + spacing;
        font.glyphs.push_back({character, {std::move(cell), {}, advance}});
    }
    font.baseline =
        grid.baseline > 0 ? std::min(grid.baseline, grid.cell.height) : baseline_of(font);
    return font;
}

} // namespace troupe
