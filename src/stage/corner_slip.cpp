#include <troupe/stage/controllers.hpp>

#include <cmath>

namespace troupe {

Vec2 slip_round_corner(const BodyView& body, const CornerSlip& move) {
    const auto& [ahead, distance, most, from, lean] = move;
    if (!body.would_stop(ahead, distance, from)) return {};
    const bool vertical = ahead == Side::above || ahead == Side::below;
    const Vec2 across = vertical ? Vec2{1, 0} : Vec2{0, 1};
    const Side back = vertical ? Side::left : Side::above;
    const Side forth = vertical ? Side::right : Side::below;
    const double edge = dot(body.box().corner() + from, across);
    for (int pixels = 0; pixels <= most; ++pixels) {
        for (const double shift :
             {std::ceil(edge) - pixels - edge, std::floor(edge) + pixels - edge}) {
            const Vec2 slip = across * shift;
            if (shift == 0 || shift * lean < 0 || body.would_stop(ahead, distance, from + slip))
                continue;
            if (!body.would_stop(shift < 0 ? back : forth, std::abs(shift), from)) return slip;
        }
    }
    return {};
}

} // namespace troupe
