#include "gfx/screen.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace troupe::detail {
namespace {

// Each is large. A game that asks for more gets the last one again.
constexpr int most_detailed_planes = 8;
constexpr Pixel full_alpha = 0xff000000;

bool is_blank(const Pixel* pixels, int count) {
    return std::accumulate(pixels, pixels + count, Pixel{0}, std::bit_or()) == 0;
}

bool is_opaque(const Image& image, Area area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        const Pixel* row = image.row(y) + area.x;
        if (std::accumulate(row, row + area.width, full_alpha, std::bit_and()) != full_alpha)
            return false;
    }
    return true;
}

Area ink_of(const Image& image) {
    const auto [width, height] = image.size();
    int left = width;
    int right = 0;
    int top = 0;
    int bottom = height;
    while (top < bottom && is_blank(image.row(top), width)) ++top;
    while (top < bottom && is_blank(image.row(bottom - 1), width)) --bottom;
    for (int y = top; y < bottom; ++y) {
        const Pixel* row = image.row(y);
        if (!is_blank(row, left))
            left = static_cast<int>(std::find_if(row, row + left, std::identity()) - row);
        if (is_blank(row + right, width - right)) continue;
        for (right = width; row[right - 1] == 0;) --right;
    }
    return top < bottom ? Area{left, top, right - left, bottom - top} : Area{};
}

// To whole canvas pixels, so that what is filtered is sampled alike whatever else the plane has.
Area padded_ink_of(const Image& image, int detail) {
    const Area ink = ink_of(image);
    if (ink.empty()) return {};
    const auto down = [&](int at) { return floor_div(at, detail) * detail; };
    const Point corner{down(ink.x - 1), down(ink.y - 1)};
    return intersect(image.area(), {corner.x, corner.y, down(ink.right() + detail) - corner.x,
                                    down(ink.bottom() + detail) - corner.y});
}

// A part of the canvas, in the pixels of a plane.
Area area_on(const Plane& plane, Area area) {
    const Point from = rounded((to_vec(area.corner()) - plane.corner) / plane.scale);
    const Point to =
        rounded((to_vec(Point{area.right(), area.bottom()}) - plane.corner) / plane.scale);
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

// Where the topmost planes that lie just as that one does begin.
std::size_t first_alike(std::span<const Plane> stack, const Plane& plane) {
    const auto is_alike = [&](const Plane& other) {
        return other.corner == plane.corner && other.scale == plane.scale &&
               other.clip == plane.clip;
    };
    return static_cast<std::size_t>(stack.rend() -
                                    std::find_if_not(stack.rbegin(), stack.rend(), is_alike));
}

void draw_plane(Canvas canvas, const Plane& onto, const Plane& plane) {
    const double scale = plane.scale / onto.scale;
    canvas.draw(*plane.image, {},
                {.pivot = (onto.corner - plane.corner) / plane.scale, .scale = {scale, scale}});
}

} // namespace

Screen::Screen(Size size, int detail) : size_(size), detail_(detail), top_(size) {}

Canvas Screen::begin(Color background, bool smooth) {
    smooth_ = smooth;
    stack_.clear();
    detailed_planes_ = 0;
    erased_image_ = nullptr;
    spare_.clear();
    spare_.swap(taken_);
    Canvas canvas(top_);
    canvas.clear(background);
    canvas.screen_ = this;
    return canvas;
}

Image& Screen::take_image(Size size) {
    const auto fits =
        std::ranges::find(spare_, size, [](const auto& each) { return each->size(); });
    if (fits == spare_.end()) return *taken_.emplace_back(std::make_unique<Image>(size));
    Image& image = *taken_.emplace_back(std::move(*fits));
    spare_.erase(fits);
    std::ranges::fill(image.pixels(), 0);
    return image;
}

Image& Screen::image_of(const Plane& plane) {
    return **std::ranges::find(taken_, plane.image, [](const auto& each) { return each.get(); });
}

void Screen::push(Image& image, Plane plane) {
    seal_erased();
    plane.ink = ink_of(image);
    if (plane.ink.empty()) return;
    // At a broken scale, another ink would round the same pixels to other places.
    if (plane.scale != rounded(plane.scale)) plane.ink = image.area();
    Image& kept = take_image(image.size());
    std::swap(kept, image);
    plane.image = &kept;
    stack_.push_back(plane);
}

Canvas Screen::detailed(const Canvas& canvas) {
    if (detail_ == 1) return canvas;
    if (stages_ > 0) {
        throw Error("canvas.detailed(): a render hook draws at the stage's resolution; draw this "
                    "after stage.draw, at stage.to_canvas");
    }
    if (canvas.target_ != &top_) return canvas; // it is detailed already

    const auto is_detailed = [](const Plane& plane) { return plane.scale < 1; };
    if (detailed_planes_ < most_detailed_planes) {
        push_top();
        if (stack_.empty() || !is_detailed(stack_.back())) {
            const Size size{size_.width * detail_, size_.height * detail_};
            stack_.push_back(Plane::of(take_image(size), size_));
            ++detailed_planes_;
        }
    }
    Canvas fine(image_of(*std::find_if(stack_.rbegin(), stack_.rend(), is_detailed)));
    const auto times = [&](int pixels) { return rounded(1.0 * pixels * detail_); };
    const Area clip = canvas.clip_;
    fine.size_ = {times(canvas.size_.width), times(canvas.size_.height)};
    fine.clip_ = {times(clip.x), times(clip.y), times(clip.width), times(clip.height)};
    fine.camera_ = {times(canvas.camera_.x), times(canvas.camera_.y)};
    fine.screen_ = this;
    return fine;
}

void Screen::merge_under(Image& image, Area area, Blend blend) {
    if (stack_.empty() || area.empty()) return;
    const auto own = std::ranges::find(stack_, &image, &Plane::image);
    const bool scrolls = scrolling_ != nullptr && scrolling_->image == &image;
    if (own == stack_.end() && !scrolls && &image != &top_) return; // a zoom's, which comes later
    seal_erased();
    if (!is_opaque(image, area)) {
        const Plane plane = scrolls ? *scrolling_ : &image == &top_ ? Plane::of(top_, size_) : *own;
        draw_under(plane, {stack_.begin(), own}, area);
        Canvas(scratch_).clipped(area).draw(image, {});
        for (int y = area.y; y < area.bottom(); ++y)
            std::copy_n(scratch_.row(y) + area.x, area.width, image.row(y) + area.x);
    }
    if (blend != Blend::erase) return;
    erased_image_ = &image;
    erased_ = area;
}

std::span<const Screen::Inked> Screen::separate_under(Image& image, Area area) {
    if (scrolling_ == nullptr || scrolling_->image != &image) {
        merge_under(image, area, Blend::multiply);
        return {};
    }
    seal_erased();
    const std::size_t first = first_alike(stack_, *scrolling_);
    // What shows through the stage is lit too, as a still plane of the stage's shape.
    if (!is_opaque(first < stack_.size() ? *stack_[first].image : image, image.area())) {
        Plane floor = *scrolling_;
        draw_under(floor, std::span(stack_).first(first), image.area());
        Image& copy = take_image(image.size());
        Canvas(copy).draw(scratch_, {});
        floor.image = &copy;
        floor.ink = copy.area();
        floor.shift = {};
        stack_.insert(stack_.begin() + static_cast<std::ptrdiff_t>(first), floor);
    }
    separate_.clear();
    for (const Plane& plane : std::span(stack_).subspan(first))
        separate_.push_back({&image_of(plane), plane.ink});
    return separate_;
}

// Into the scratch image, on black.
void Screen::draw_under(const Plane& plane, std::span<const Plane> under, Area area) {
    const Size size = plane.image->size();
    const Size held = scratch_.size();
    if (held.width < size.width || held.height < size.height)
        scratch_ = Image({std::max(held.width, size.width), std::max(held.height, size.height)});

    // A plane that scrolls has a margin, which the still ones do not reach: their edge stands in.
    const Area inner = intersect(area_on(plane, plane.clip), plane.image->area());
    if (inner.empty()) return Canvas(scratch_).clipped(area).clear(black);
    const auto inside = [&](int x, int y) {
        return Point{std::clamp(x, inner.x, inner.right() - 1),
                     std::clamp(y, inner.y, inner.bottom() - 1)};
    };
    const Area core = unite(Area::of(inside(area.x, area.y), {1, 1}),
                            Area::of(inside(area.right() - 1, area.bottom() - 1), {1, 1}));
    Canvas canvas = Canvas(scratch_).clipped(core);
    canvas.clear(black);
    const std::size_t alike = first_alike(under, plane);
    for (const Plane& each : under.first(alike))
        draw_plane(canvas.clipped(area_on(plane, each.clip)), plane, each);
    for (int y = area.y; core != area && y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            const Point from = inside(x, y);
            scratch_.row(y)[x] = scratch_.row(from.y)[from.x];
        }
    }
    for (const Plane& each : under.subspan(alike))
        Canvas(scratch_).clipped(area).draw(*each.image, {});
}

// A hole in the screen shows black, and not the planes that it was merged from.
void Screen::seal_erased() {
    Image* image = std::exchange(erased_image_, nullptr);
    for (int y = erased_.y; image != nullptr && y < erased_.bottom(); ++y) {
        for (Pixel& pixel : std::span(image->row(y) + erased_.x, erased_.width))
            pixel |= full_alpha;
    }
}

std::span<const Plane> Screen::planes() {
    seal_erased();
    for (Plane& plane : stack_) {
        if (plane.scale < 1) plane.ink = padded_ink_of(*plane.image, detail_);
    }
    Plane top = Plane::of(top_, size_);
    if (!stack_.empty()) top.ink = ink_of(top_);
    stack_.push_back(top);
    std::erase_if(stack_, [](const Plane& plane) { return plane.ink.empty(); });

    const auto hides_all = [&](const Plane& plane) {
        return plane.clip == top.clip && is_opaque(*plane.image, plane.image->area());
    };
    auto first = stack_.end();
    while (first != stack_.begin()) {
        --first;
        if (hides_all(*first)) break;
    }
    return {first, stack_.end()};
}

const Image& Screen::flattened() {
    if (stack_.empty() && detail_ == 1) return top_;
    const std::span<const Plane> all = planes();
    Image& image = take_image({size_.width * detail_, size_.height * detail_});
    const Plane onto = Plane::of(image, size_);
    for (const Plane& plane : all)
        draw_plane(Canvas(image).clipped(area_on(onto, plane.clip)), onto, plane);
    return image;
}

} // namespace troupe::detail
