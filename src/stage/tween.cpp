#include <troupe/stage/tween.hpp>

namespace troupe {
namespace {

double eased(Ease ease, double t) {
    const double rest = 1 - t;
    switch (ease) {
    case Ease::linear: break;
    case Ease::in: return t * t;
    case Ease::out: return 1 - rest * rest;
    case Ease::in_out: return t * t * (3 - 2 * t);
    case Ease::overshoot: return 1 - rest * rest * (1 - 2.7 * t); // by about a tenth
    }
    return t;
}

} // namespace

double Tween::value() const {
    return done() ? to : from + (to - from) * eased(ease, static_cast<double>(elapsed) / ticks);
}

} // namespace troupe
