#include "app/starting_language.hpp"

#include "content/translation/languages.hpp"
#include "context/translator.hpp"
#include "platform/locale.hpp"

namespace troupe::detail {

std::optional<std::string> starting_language(const Settings& settings, const RunFlags& flags,
                                             Assets& assets, const Preferences& preferences) {
    const LanguageList list(assets, settings.source_language);
    if (!flags.language.empty()) return list.nearest_to(flags.language);
    // A script wants the same game on every machine.
    if (flags.headless || !flags.input.empty() || list.tags().size() == 1) return {};
    if (nearest_language(preferences.language(), list.tags())) return {};
    for (const std::string& wanted : system_languages()) {
        if (auto tag = nearest_language(wanted, list.tags())) return tag;
    }
    return {};
}

} // namespace troupe::detail
