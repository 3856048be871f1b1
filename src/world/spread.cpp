#include <troupe/world/forces.hpp>

#include "world/checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace troupe {
namespace {

// Of each row of three cells. Past this, a few stand for all, and each pushes that much harder.
constexpr std::uint32_t most_samples = 8;
// This many of a cell's bodies are pushed by the same samples.
constexpr std::uint32_t most_sharers = 16;
// As a multiple of the push of one body on the same point.
constexpr double strongest_push = 2.5;

struct Disc {
    Vec2 center;
    float radius = 0;
    std::uint32_t index = 0; // in slot order
    std::uint32_t cell = 0;
};

/// The discs around one place, four to a vector.
class Samples {
public:
    void restart(Vec2 origin) {
        origin_ = origin;
        count_ = 0;
        for (Four& four : fours_) four.weight = Floats{};
    }

    void add(const Disc& disc, std::uint32_t weight) {
        Four& four = fours_[count_ / 4];
        const std::size_t lane = count_++ % 4;
        four.x[lane] = static_cast<float>(disc.center.x - origin_.x);
        four.y[lane] = static_cast<float>(disc.center.y - origin_.y);
        four.radius[lane] = disc.radius;
        four.weight[lane] = static_cast<float>(weight);
    }

    Vec2 push_on(const Disc& disc) const {
        const auto larger = [](Floats a, Floats b) { return a > b ? a : b; };
        Floats push_x{};
        Floats push_y{};
        for (const Four& four : std::span(fours_).first((count_ + 3) / 4)) {
            const Floats x = static_cast<float>(disc.center.x - origin_.x) - four.x;
            const Floats y = static_cast<float>(disc.center.y - origin_.y) - four.y;
            const Floats wide = larger(x, -x);
            const Floats high = larger(y, -y);
            // By an octagon, which needs no square root. It is never 0, even from the disc itself.
            const Floats distance = 0.6F * larger(wide, high) + 0.4F * (wide + high) + 1e-9F;
            const Floats reach = four.radius + disc.radius;
            const Floats share =
                four.weight * larger(reach - distance, Floats{}) / (distance * reach);
            push_x += x * share;
            push_y += y * share;
        }
        const auto sum = [](Floats v) { return double{(v[0] + v[1]) + (v[2] + v[3])}; };
        return {sum(push_x), sum(push_y)};
    }

private:
    using Floats [[gnu::vector_size(16)]] = float;
    struct Four {
        Floats x, y, radius, weight;
    };

    Vec2 origin_;
    std::array<Four, 3 * most_samples / 4> fours_{};
    std::size_t count_ = 0;
};

/// Discs sorted by their cells, on a grid that wraps around, so that empty space costs nothing.
class DiscGrid {
public:
    void clear() { found_.clear(); }
    // Each is a hair smaller than its box, and off centre by less, so that bodies on one point
    // have ways of their own to go.
    void add(const Rect& box) {
        const std::uint64_t bits = scramble(found_.size());
        const Vec2 nudge{static_cast<double>(bits >> 32), static_cast<double>(bits & 0xffffffff)};
        const double radius = std::max((box.width + box.height) / 4 - 0x1p-8, 0x1p-8);
        const auto index = static_cast<std::uint32_t>(found_.size());
        Disc& disc = found_.emplace_back(); // in place: copying one just made stalls on its stores
        disc.center = box.center() + nudge * 0x1p-40;
        disc.radius = static_cast<float>(radius);
        disc.index = index;
    }

    const std::vector<Vec2>& pushes() {
        pushes_.resize(found_.size());
        if (found_.empty()) return pushes_;
        sort();
        Samples samples;
        for (std::uint32_t at = 0; at < sorted_.size();) {
            sample_around(sorted_[at], samples);
            const std::uint32_t end = std::min(starts_[sorted_[at].cell + 1], at + most_sharers);
            for (; at < end; ++at) pushes_[sorted_[at].index] = samples.push_on(sorted_[at]);
        }
        for (Vec2& push : pushes_) {
            if (dot(push, push) > strongest_push * strongest_push)
                push = push * (strongest_push / length(push));
        }
        return pushes_;
    }

private:
    void sort() {
        double widest = 0;
        double sum = 0;
        for (const Disc& disc : found_) {
            widest = std::max<double>(widest, disc.radius);
            sum += disc.radius;
        }
        // One giant must not make the cells too coarse for everyone else.
        const double per_pixel =
            0.5 / std::min(widest, 2 * sum / static_cast<double>(found_.size()));
        for (bits_ = 2; std::size_t{1} << 2 * bits_ < found_.size();) ++bits_;
        starts_.assign((std::size_t{1} << 2 * bits_) + 2, 0);
        const Vec2 origin = found_.front().center;
        for (Disc& disc : found_) {
            const Vec2 at = (disc.center - origin) * per_pixel;
            const auto line = [](double v) {
                return static_cast<std::uint32_t>(static_cast<std::int64_t>(v + 0x1p40));
            };
            disc.cell = cell_at(line(at.x), line(at.y));
            ++starts_[disc.cell + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sorted_.resize(found_.size());
        // Writing whole discs at random would wait for each line of the cache in turn.
        order_.resize(found_.size());
        for (const Disc& disc : found_) order_[starts_[disc.cell + 1]++] = disc.index;
        for (std::size_t at = 0; at < order_.size(); ++at) sorted_[at] = found_[order_[at]];
    }

    std::uint32_t mask() const { return (1U << bits_) - 1; }
    std::uint32_t cell_at(std::uint32_t column, std::uint32_t row) const {
        return (row & mask()) << bits_ | (column & mask());
    }

    void sample_around(const Disc& disc, Samples& samples) const {
        samples.restart(disc.center);
        const std::uint32_t column = disc.cell & mask();
        for (const std::uint32_t down : {mask(), 0U, 1U}) {
            const std::uint32_t row = cell_at(0, (disc.cell >> bits_) + down);
            // Three cells' discs lie together, except that they may wrap from the row's end.
            const std::uint32_t first = starts_[row + ((column - 1) & mask())];
            const std::uint32_t last = starts_[row + ((column + 1) & mask()) + 1];
            const std::uint32_t row_end = starts_[row + mask() + 1];
            const std::uint32_t in_row = row_end - starts_[row];
            const std::uint32_t count =
                last - first + (column == 0 || column == mask() ? in_row : 0);
            const std::uint32_t stride = (count + most_samples - 1) / most_samples;
            for (std::uint32_t i = stride > 1 ? disc.index % stride : 0; i < count; i += stride)
                samples.add(sorted_[first + i - (first + i >= row_end ? in_row : 0)], stride);
        }
    }

    std::vector<Disc> found_;
    std::vector<Disc> sorted_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> starts_;
    std::vector<Vec2> pushes_;
    std::uint32_t bits_ = 0;
};

} // namespace

void Spread::check() const {
    if (!(strength >= 0 && strength <= 1e6 && damping >= 0 && damping <= 1e6))
        detail::refuse("Spread", "the strength and the damping must be from 0 to a million");
}

void Spread::operator()(Subjects bodies, double dt) const {
    check();
    thread_local DiscGrid discs; // only buffers: nothing in it outlasts the call
    const auto takes_part = [&](Subject body) {
        return (tags == Tags::all() || body.tags().any(tags)) && !body.box().empty();
    };
    discs.clear();
    bodies.for_each([&](Subject body) {
        if (takes_part(body)) discs.add(body.box());
    });
    const Vec2* push = discs.pushes().data();
    const double kept = std::max(1 - damping * dt, 0.0);
    bodies.for_each([&](Subject body) {
        if (!takes_part(body)) return;
        const Vec2 velocity = body.velocity() * kept + *push++ * (strength * dt / body.mass());
        body.set_velocity(dot(velocity, velocity) > 1e-12 ? velocity : Vec2{});
    });
}

} // namespace troupe
