#include <troupe/text/text.hpp>

#include "text/decimal.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <algorithm>

namespace troupe {

std::string_view TextSpan::text(std::string_view property, std::string_view fallback) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    return found != properties.end() ? found->value : fallback;
}

double TextSpan::number(std::string_view property, double fallback) const {
    const auto found = std::ranges::find(properties, property, &Property::name);
    if (found == properties.end()) return fallback;
    if (const auto decimal = detail::Decimal::read(found->value)) return decimal->value();
    throw Error("[" + one_line(name) + "]: " + quote(found->value) + " is not a number");
}

const TextSpan* Text::find(std::string_view name) const {
    const auto found = std::ranges::find(spans_, name, &TextSpan::name);
    return found != spans_.end() ? &*found : nullptr;
}

Text Text::part(std::size_t begin, std::size_t end) const {
    end = std::min(end, plain_.size());
    begin = std::min(begin, end);
    // A marker goes with the character after it, or else with the end.
    const auto is_kept = [&](const TextSpan& span) {
        if (span.begin < span.end) return std::max(span.begin, begin) < std::min(span.end, end);
        return span.begin >= begin && (span.begin < end || end == plain_.size());
    };
    std::vector<std::size_t> kept_before{0};
    for (const TextSpan& span : spans_)
        kept_before.push_back(kept_before.back() + (is_kept(span) ? 1 : 0));

    Text result(plain_.substr(begin, end - begin));
    for (std::size_t i = 0; i < spans_.size(); ++i) {
        if (!is_kept(spans_[i])) continue;
        TextSpan& span = result.spans_.emplace_back(spans_[i]);
        span.begin = std::clamp(span.begin, begin, end) - begin;
        span.end = std::clamp(span.end, begin, end) - begin;
        const std::size_t next = i + 1;
        span.inner =
            kept_before[next + std::min(span.inner, spans_.size() - next)] - kept_before[next];
    }
    return result;
}

Text& Text::operator+=(const Text& more) {
    if (&more == this) return *this += Text(more);
    for (const TextSpan& added : more.spans_) {
        TextSpan& span = spans_.emplace_back(added);
        span.begin += plain_.size();
        span.end += plain_.size();
    }
    plain_ += more.plain_;
    return *this;
}

} // namespace troupe
