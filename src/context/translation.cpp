#include <troupe/context/context.hpp>

#include "content/translation/languages.hpp"
#include "context/translator.hpp"

namespace troupe {

const detail::Translator& Context::translator() const {
    if (!translator_ || translator_->version() != assets_->version()) {
        translator_ = std::make_shared<const detail::Translator>(*assets_, source_language_,
                                                                 preferences_.language());
    }
    return *translator_;
}

Text Context::translate(const Phrase& phrase, std::span<const TextArgument> arguments) const {
    return translator().translate(phrase, arguments);
}

std::string Context::language() const { return translator().language(); }

std::vector<Language> Context::languages() const {
    const detail::LanguageList list(*assets_, source_language_);
    std::vector<Language> all;
    all.reserve(list.tags().size());
    for (const std::string& tag : list.tags()) all.push_back({tag, detail::language_name(tag)});
    return all;
}

void Context::set_language(std::string_view tag) {
    preferences_.set_language(detail::LanguageList(*assets_, source_language_).nearest_to(tag));
    translator_.reset();
}

} // namespace troupe
