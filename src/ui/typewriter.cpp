#include <troupe/ui/rich_text.hpp>

#include "ui/rich_layout.hpp"

#include <troupe/context/context.hpp>

#include <utility>

namespace troupe {
namespace {

constexpr double timing_slack = 1e-9; // so that rounding never moves a character to another tick

} // namespace

Typewriter::Typewriter(RichText text, double speed)
    : text_(std::move(text)), speed_(speed), next_span_(text_.first_span_),
      next_span_before_(next_span_) {
    if (!(speed > 0)) throw Error("a typewriter's speed must be above 0; `finish` shows it all");
}

void Typewriter::tick(const Context& ctx) {
    shown_before_ = shown_;
    next_span_before_ = next_span_;
    seconds_ += 1.0 / ctx.rate();
    if (done()) return;
    const detail::RichLayout& layout = *text_.layout_;
    const auto items = std::span(layout.items).subspan(text_.first_glyph(), text_.length());
    for (wait_ -= 1.0 / ctx.rate(); wait_ < -timing_slack && !done();) {
        if (next_span_ < (shown_ < items.size() ? items[shown_].spans_before : text_.end_span_)) {
            wait_ += detail::pause_of(layout.text.spans()[next_span_++]);
        } else if (++shown_ < items.size()) {
            wait_ += 1 / (speed_ * items[shown_ - 1].effects.speed);
        }
    }
}

void Typewriter::finish() {
    shown_ = text_.length();
    next_span_ = text_.end_span_;
    wait_ = 0;
}

bool Typewriter::done() const {
    return shown_ == text_.length() && next_span_ == text_.end_span_ && wait_ <= timing_slack;
}

std::string_view Typewriter::typed() const {
    if (shown_ == shown_before_) return {};
    const std::string_view plain = text_.text().plain();
    const auto byte_of = [&](std::size_t shown) {
        const auto& glyphs = text_.layout_->set.glyphs;
        const std::size_t index = text_.first_glyph() + shown;
        return index < glyphs.size() ? glyphs[index].at : plain.size();
    };
    return plain.substr(byte_of(shown_before_), byte_of(shown_) - byte_of(shown_before_));
}

std::span<const TextSpan> Typewriter::reached() const {
    return std::span(text_.text().spans())
        .subspan(next_span_before_, next_span_ - next_span_before_);
}

} // namespace troupe
