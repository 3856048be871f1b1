#include <troupe/world/forces.hpp>

#include "world/checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe {
namespace {

// Of each row of three cells. Past this, a few stand for all, and each pushes that much harder.
constexpr std::uint32_t most_samples = 8;
// As a multiple of the push of one body on the same point.
constexpr double strongest_push = 2.5;

struct Disc {
    Vec2 center;
    double radius = 0;
    std::uint32_t index = 0; // in slot order
    std::uint32_t cell = 0;
};

/// Discs sorted by their cells, on a grid that wraps around, so that empty space costs nothing.
class Throng {
public:
    void clear() { found_.clear(); }
    void add(const Rect& box) {
        found_.push_back({box.center(), (box.width + box.height) / 4,
                          static_cast<std::uint32_t>(found_.size())});
    }

    const std::vector<Vec2>& pushes() {
        pushes_.resize(found_.size());
        if (found_.empty()) return pushes_;
        sort();
        for (const Disc& disc : sorted_) pushes_[disc.index] = push_on(disc);
        return pushes_;
    }

private:
    void sort() {
        double widest = 0;
        double sum = 0;
        for (const Disc& disc : found_) {
            widest = std::max(widest, disc.radius);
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
        for (const Disc& disc : found_) sorted_[starts_[disc.cell + 1]++] = disc;
    }

    std::uint32_t mask() const { return (1U << bits_) - 1; }
    std::uint32_t cell_at(std::uint32_t column, std::uint32_t row) const {
        return (row & mask()) << bits_ | (column & mask());
    }

    Vec2 push_on(const Disc& disc) const {
        Vec2 push;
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
            Vec2 sum;
            for (std::uint32_t i = stride > 1 ? disc.index % stride : 0; i < count; i += stride)
                sum += push_from(sorted_[first + i - (first + i >= row_end ? in_row : 0)], disc);
            push += sum * stride;
        }
        const double size = std::sqrt(dot(push, push));
        return size > strongest_push ? push * (strongest_push / size) : push;
    }

    static Vec2 push_from(const Disc& other, const Disc& disc) {
        const Vec2 gap = disc.center - other.center;
        const double distance = std::sqrt(dot(gap, gap));
        if (distance > 0) {
            const double reach = disc.radius + other.radius;
            return gap * (std::max(reach - distance, 0.0) / (distance * reach));
        }
        // On one point, each has a way of its own.
        const auto way_of = [](const Disc& each) {
            const std::uint64_t bits = scramble(each.index + std::uint64_t{1});
            return Vec2{static_cast<double>(bits >> 32), static_cast<double>(bits & 0xffffffff)};
        };
        return other.index == disc.index ? Vec2{} : normalized(way_of(disc) - way_of(other));
    }

    std::vector<Disc> found_;
    std::vector<Disc> sorted_;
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
    thread_local Throng throng; // only buffers: nothing in it outlasts the call
    const auto takes_part = [&](Subject body) {
        return (tags == Tags::all() || body.tags().any(tags)) && !body.box().empty();
    };
    throng.clear();
    bodies.for_each([&](Subject body) {
        if (takes_part(body)) throng.add(body.box());
    });
    const Vec2* push = throng.pushes().data();
    const double kept = std::max(1 - damping * dt, 0.0);
    bodies.for_each([&](Subject body) {
        if (!takes_part(body)) return;
        const Vec2 velocity = body.velocity() * kept + *push++ * (strength * dt / body.mass());
        body.set_velocity(dot(velocity, velocity) > 1e-12 ? velocity : Vec2{});
    });
}

} // namespace troupe
