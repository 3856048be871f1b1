#include "stage/draw_listener.hpp"

#include <utility>

namespace troupe::detail {
namespace {
thread_local const DrawListener* draw_listener = nullptr;
}

DrawListener::DrawListener(Heard heard)
    : heard_(std::move(heard)), outer_(std::exchange(draw_listener, this)) {}

DrawListener::~DrawListener() { draw_listener = outer_; }

void DrawListener::tell(const Stage& stage, Size canvas) {
    if (draw_listener != nullptr) draw_listener->heard_(stage, canvas);
}

} // namespace troupe::detail
