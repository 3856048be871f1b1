#include "stage/draw_scope.hpp"

#include <utility>

namespace troupe::detail {
namespace {

thread_local const DrawScope* innermost_scope = nullptr;

} // namespace

DrawScope::DrawScope(const Image& frame, std::int64_t stopped_tick, const DrawListener* listener)
    : frame_(frame), stopped_tick_(stopped_tick), listener_(listener),
      outer_(std::exchange(innermost_scope, this)) {}

DrawScope::~DrawScope() { innermost_scope = outer_; }

std::int64_t DrawScope::stopped_tick() {
    return innermost_scope != nullptr ? innermost_scope->stopped_tick_ : 0;
}

void DrawScope::tell(const Stage& stage, const Camera::Shot& shot, const DrawFilter& filter,
                     Canvas& canvas) {
    const DrawScope* scope = innermost_scope;
    if (scope == nullptr || scope->listener_ == nullptr) return;
    const bool direct = canvas.target_ == &scope->frame_;
    (*scope->listener_)(
        {stage, shot, filter, canvas, direct ? std::optional(-canvas.camera_) : std::nullopt});
}

} // namespace troupe::detail
