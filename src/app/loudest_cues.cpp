#include "app/loudest_cues.hpp"

#include <algorithm>
#include <tuple>

namespace troupe::detail {

std::vector<const Cue*> loudest_cues(std::span<const Cue> cues, std::size_t most) {
    std::vector<std::tuple<bool, double, const Cue*>> ranked;
    ranked.reserve(cues.size());
    for (const Cue& cue : cues) ranked.emplace_back(!cue.style.priority, -cue.heard().gain, &cue);
    std::ranges::sort(ranked);

    std::vector<const Cue*> chosen;
    for (std::size_t i = 0; i < ranked.size() && chosen.size() < most; ++i) {
        const Cue& cue = *std::get<const Cue*>(ranked[i]);
        const auto is_alike = [&](const Cue* other) {
            return other->sound == cue.sound && other->kind == cue.kind;
        };
        // Two held sounds are alike only while they pass each other.
        const auto is_repeat = [&](const Cue* other) {
            return is_alike(other) && other->heard() == cue.heard() &&
                   (cue.kind == Cue::Kind::play || other->source == cue.source);
        };
        if (std::ranges::count_if(chosen, is_alike) < cue.style.voices &&
            std::ranges::none_of(chosen, is_repeat)) {
            chosen.push_back(&cue);
        }
    }
    return chosen;
}

} // namespace troupe::detail
