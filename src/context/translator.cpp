#include "context/translator.hpp"

#include "content/translation/languages.hpp"
#include "content/translation/markers.hpp"
#include "core/notes.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/plural.hpp>

#include <algorithm>

namespace troupe::detail {

LanguageList::LanguageList(Assets& assets, std::string_view source_language)
    : tags_{language_tag(source_language)}, files_(1) {
    for (const std::string& file : assets.list(std::string(translations_folder), ".po")) {
        const std::string_view name = std::string_view(file).substr(translations_folder.size() + 1);
        const std::string tag = language_tag(name.substr(0, name.size() - 3));
        if (name.find('/') != std::string_view::npos || tag.empty()) continue;
        if (const std::string other = file_of(tag); !other.empty())
            throw Error(one_line(file) + ": " + quote(other) +
                        " is of the same language; remove one");
        if (tag == tags_.front()) {
            files_.front() = file;
        } else {
            tags_.push_back(tag);
            files_.push_back(file);
        }
    }
}

std::string LanguageList::file_of(std::string_view tag) const {
    const auto index = static_cast<std::size_t>(std::ranges::find(tags_, tag) - tags_.begin());
    return index < files_.size() ? files_[index] : "";
}

std::string LanguageList::nearest_to(std::string_view wanted) const {
    if (const auto nearest = nearest_language(wanted, tags_)) return *nearest;
    throw Error("the game has no language " + quote(wanted) + ", only " + quote_all(tags_) +
                "; `troupe strings --add` adds one");
}

Translator::Translator(Assets& assets, std::string_view source_language, std::string_view wanted)
    : version_(assets.version()) {
    const LanguageList list(assets, source_language);
    source_language_ = list.tags().front();
    language_ = nearest_language(wanted, list.tags()).value_or(source_language_);
    const auto add = [&](std::string_view tag) {
        const std::string file = list.file_of(tag);
        if (!file.empty() && std::ranges::count(layers_, tag, &Layer::language) == 0)
            layers_.push_back({std::string(tag), file, assets.catalog(file)});
    };
    for (std::string_view tag = language_; !tag.empty(); tag = broader_language(tag)) add(tag);
    add(source_language_);
}

Text Translator::translate(const Phrase& phrase, std::span<const TextArgument> arguments) const {
    for (const auto& [language, file, catalog] : layers_) {
        const std::string* pattern = catalog->find(phrase.text, phrase.context, phrase.count);
        if (pattern == nullptr) continue;
        try {
            Text text = read_markup(*pattern, arguments, {language, phrase.speaker});
            check_markers(text, phrase, arguments);
            return text;
        } catch (const Error& error) {
            note_once(one_line(file) + ": the translation of " + quote(phrase.text) +
                      " is not used: " + error.what());
        }
    }
    const bool is_plural =
        phrase.count && plural_category(source_language_, std::to_string(*phrase.count)) != "one";
    return read_markup(is_plural ? phrase.plural : phrase.text, arguments,
                       {source_language_, phrase.speaker});
}

void Translator::check_markers(const Text& translation, const Phrase& phrase,
                               std::span<const TextArgument> arguments) const {
    if (translation.spans().empty()) return;
    std::vector<Text> sources{read_markup(phrase.text, arguments, {source_language_})};
    if (phrase.count) sources.push_back(read_markup(phrase.plural, arguments, {source_language_}));
    for (const TextArgument& argument : arguments) {
        if (!argument.value.spans().empty()) sources.push_back(argument.value);
    }
    check_translated_markers(translation, sources);
}

} // namespace troupe::detail
