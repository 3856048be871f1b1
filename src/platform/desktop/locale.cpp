#include "platform/locale.hpp"

#include <SDL.h>

#include <memory>

namespace troupe::detail {

std::vector<std::string> system_languages() {
    const std::unique_ptr<SDL_Locale, decltype(&SDL_free)> locales(SDL_GetPreferredLocales(),
                                                                   SDL_free);
    std::vector<std::string> tags;
    for (const SDL_Locale* at = locales.get(); at != nullptr && at->language != nullptr; ++at) {
        std::string& tag = tags.emplace_back(at->language);
        if (at->country != nullptr) tag.append("_").append(at->country);
    }
    return tags;
}

} // namespace troupe::detail
