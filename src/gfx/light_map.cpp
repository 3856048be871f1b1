#include "gfx/light_map.hpp"

#include "gfx/screen.hpp"

#include <troupe/core/trig.hpp>

#include <cmath>

namespace troupe::detail {
namespace {

Area with_margin(Area area, int margin) {
    return {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
}

Pixel light_of(Color color, double strength) {
    const auto channel = [&](int value) {
        return static_cast<Pixel>(std::clamp(rounded(value * strength * full_light / 255), 0, 255));
    };
    return channel(color.r) | channel(color.g) << 8 | channel(color.b) << 16;
}

void square_distances(int* squares, int first, int count, double center, double radius) {
    const double scale = light_unit / (radius * radius);
    for (int i = 0; i < count; ++i) {
        const double apart = first + i + 0.5 - center;
        squares[i] = static_cast<int>(std::min(apart * apart * scale, 1.0 * light_unit));
    }
}

// Holds all that a narrow cone lights, which is often far less than its lamp's square.
Area cone_box(const Lamp& lamp) {
    constexpr double soft_edge = 0.125; // of the radius, and more than any has
    const Vec2 middle = direction(lamp.turn);
    const Vec2 half = direction(lamp.cone / 2);
    const auto reach = [&](double along, double aside) {
        const double rim = along >= half.x ? 1 : along * half.x + std::abs(aside) * half.y;
        return std::max(rim, 0.0) + soft_edge;
    };
    const Point low = rounded(lamp.at - Vec2{lamp.radius.x * reach(-middle.x, middle.y),
                                             lamp.radius.y * reach(-middle.y, middle.x)});
    const Point high = rounded(lamp.at + Vec2{lamp.radius.x * reach(middle.x, middle.y),
                                              lamp.radius.y * reach(middle.y, middle.x)});
    return with_margin({low.x, low.y, high.x - low.x, high.y - low.y}, 1);
}

// The edges start from the lamp's own corner, so that a clip cannot change how they are rounded.
void set_cone(LampRows& rows, const Lamp& lamp, Point own_corner, Point corner) {
    if (!(lamp.cone < 2 * pi)) return;
    const double half = lamp.cone / 2;
    rows.cone = lamp.cone > pi ? LampRows::Cone::wide : LampRows::Cone::narrow;
    // An edge fades over a small part of the radius, and less in a thin beam.
    const double sharpness = half < 1 ? std::clamp(3 / sine(half), 7.0, 64.0) : 7;
    const std::array inward{lamp.turn - half + pi / 2, lamp.turn + half - pi / 2, lamp.turn};
    for (std::size_t i = 0; i < inward.size(); ++i) {
        const Vec2 way = direction(inward[i]) * (65536 * (i == 2 ? 32 : sharpness));
        const Vec2 step{way.x / lamp.radius.x, way.y / lamp.radius.y};
        const Point whole = rounded(step);
        const Point skipped = corner - own_corner;
        const int start = rounded(32768 + dot(step, to_vec(own_corner) + Vec2{0.5, 0.5} - lamp.at));
        rows.edges[i] = {start + skipped.x * whole.x + skipped.y * whole.y, whole.x, whole.y};
    }
}

} // namespace

std::unique_ptr<LightMap::Memory>& LightMap::spare_memory() {
    thread_local std::unique_ptr<Memory> spare;
    return spare;
}

LightMap::LightMap(const Canvas& canvas, const Shading& shading)
    : canvas_(canvas), target_(canvas), shading_(shading), area_(canvas.visible()),
      memory_(spare_memory() ? std::move(spare_memory()) : std::make_unique<Memory>()) {
    if (const Zoom* zoom = canvas.zoom_) {
        shown_ = zoom->target_.zoom_ == nullptr ? zoom->on_target(canvas.clip_) : Area{};
        target_ = zoom->target_.clipped(shown_.moved(zoom->shown_.corner()));
        if (zoom->shrinks_) {
            scale_ = zoom->scale_;
            const Vec2 camera = to_vec(canvas.camera_) * scale_;
            shift_ = to_vec(rounded(camera)) - camera;
            area_ = target_.visible().moved(rounded(camera));
            Walls& walls = shading_.walls;
            walls = {rounded(std::ceil(walls.depth * scale_)), rounded(walls.height * scale_)};
        }
        if (shown_.empty()) area_ = {};
    }
    stride_ = (area_.width + 2 * most_lanes - 1) & -most_lanes;
    const std::int64_t size = std::int64_t{stride_} * area_.height;
    light_ = memory_->light.take(size);
    std::fill_n(light_, size, light_of(shading.ambient, 1) | Pixel{full_light} << 24);
}

LightMap::~LightMap() { spare_memory() = std::move(memory_); }

Rect LightMap::view() const { return to_rect(canvas_.visible()); }

Pixel* LightMap::light_at(Point at) const {
    return light_ + (at.y - area_.y) * stride_ + (at.x - area_.x);
}

Area LightMap::square_of(const Lamp& lamp) const {
    const Vec2 radius = lamp.radius * scale_;
    if (!(std::min(radius.x, radius.y) >= 0.5 && lamp.cone > 0)) return {};
    const Point low = rounded(lamp.at * scale_ + shift_ - radius);
    const Point high = rounded(lamp.at * scale_ + shift_ + radius);
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Rect LightMap::shaded_by(const Lamp& lamp) const {
    const Area square = square_of(lamp);
    if (intersect(square, area_).empty()) return {};
    // All of the square, though some is not seen: it decides where a lamp in a wall shines out.
    const Rect box = to_rect(with_margin(square, 1)).moved(-shift_);
    return {box.x / scale_, box.y / scale_, box.width / scale_,
            (box.height + shading_.walls.height) / scale_};
}

void LightMap::set_bands(LampRows& rows, Point corner) const {
    static constexpr std::array bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    rows.bands = shading_.bands;
    const int spread = std::clamp(rounded(shading_.dither * light_unit / 32), 0, light_unit / 32);
    for (int y = 0; rows.bands > 0 && y < 4; ++y) {
        for (int x = 0; x < std::ssize(rows.thresholds[y]); ++x) {
            const int rank = bayer[((corner.y + y) & 3) * 4 + ((corner.x + x) & 3)];
            rows.thresholds[y][x] = light_unit / 2 + (2 * rank - 15) * spread;
        }
    }
}

void LightMap::add(const Lamp& lamp, std::span<Caster> casters) {
    const Area square = square_of(lamp);
    Lamp placed = lamp;
    placed.at = lamp.at * scale_ + shift_;
    placed.radius = lamp.radius * scale_;
    Area seen = intersect(square, area_);
    if (lamp.cone <= pi && !seen.empty()) seen = intersect(seen, cone_box(placed));
    if (seen.empty()) return;

    int* across = memory_->distances.take(seen.width + most_lanes + seen.height);
    int* down = across + seen.width + most_lanes;
    square_distances(across, seen.x, seen.width, placed.at.x, placed.radius.x);
    std::fill(across + seen.width, down, light_unit);
    square_distances(down, seen.y, seen.height, placed.at.y, placed.radius.y);
    LampRows rows{.corner = light_at(seen.corner()),
                  .stride = stride_,
                  .width = seen.width,
                  .height = seen.height,
                  .across = across,
                  .down = down,
                  .color = light_of(lamp.color, std::min(lamp.strength, 2.0) * lamp.color.a / 255)};
    set_cone(rows, placed, square.corner(), seen.corner());
    set_bands(rows, seen.corner());
    if (!casters.empty()) {
        for (Caster& caster : casters) {
            for (Vec2& corner : caster) corner = corner * scale_ + shift_;
        }
        const Area near = intersect(square, with_margin(seen, shading_.walls.depth + 1));
        const ShadowMask mask = memory_->shadows.cast(near, placed.at, casters, shading_.walls);
        rows.mask_stride = mask.stride;
        rows.mask = mask.light + (seen.y - near.y) * rows.mask_stride + (seen.x - near.x);
    }
    add_lamp(rows);
}

std::pair<Canvas, Canvas> LightMap::glow_canvases() {
    Image& image = memory_->glow;
    const Area needed = unite(image.area(), target_.target_->area());
    if (needed != image.area()) image = Image(needed.size());
    const auto twin_of = [&](Canvas canvas) {
        canvas.target_ = &image;
        canvas.zoom_ = nullptr;
        canvas.shrunk_ = false;
        return canvas;
    };
    glows_ = true;
    Canvas glowing = twin_of(target_);
    glowing.clear(black);
    if (const Zoom* zoom = canvas_.zoom_; zoom != nullptr && !area_.empty()) {
        glowing = glow_zoom_.emplace(glowing, zoom->size_, zoom->scale_).canvas();
        glowing.clip_ = canvas_.clip_;
        glowing.camera_ = canvas_.camera_;
    }
    Canvas dark = glowing;
    dark.blackened_ = true;
    return {glowing, dark};
}

const Pixel* LightMap::light_for_row(int row) {
    const Zoom* zoom = canvas_.zoom_;
    if (zoom == nullptr || zoom->shrinks_) return light_ + row * stride_;
    Pixel* enlarged = memory_->row.take(shown_.width);
    const int* rows = zoom->rows_.under.data() + shown_.y;
    if (row > 0 && rows[row] == rows[row - 1]) return enlarged;
    const Pixel* from = light_ + (rows[row] - canvas_.clip_.y) * stride_;
    const int* columns = zoom->columns_.under.data() + shown_.x;
    const int left = canvas_.clip_.x;
    for (int x = 0, width = shown_.width; x < width; ++x) enlarged[x] = from[columns[x] - left];
    return enlarged;
}

void LightMap::finish() {
    if (area_.empty()) return;
    if (canvas_.zoom_ != nullptr) canvas_.zoom_->flush(canvas_.clip_);
    if (glow_zoom_) glow_zoom_->finish();
    const Area lit = target_.clip_;
    std::span<const Screen::Inked> under;
    if (target_.screen_ != nullptr) under = target_.screen_->separate_under(*target_.target_, lit);
    for (int y = lit.y; y < lit.bottom(); ++y) {
        const Pixel* light = light_for_row(y - lit.y);
        const auto light_part = [&](Image& image, Area part) {
            if (part.empty()) return;
            light_row(image.row(y) + part.x, part.width, light + (part.x - lit.x),
                      glows_ ? memory_->glow.row(y) + part.x : nullptr);
        };
        const Area row{lit.x, y, lit.width, 1};
        light_part(*target_.target_, row);
        for (const auto& [image, ink] : under) light_part(*image, intersect(row, ink));
    }
}

} // namespace troupe::detail
