#pragma once

#include <troupe/content/assets.hpp>
#include <troupe/content/catalog.hpp>
#include <troupe/context/translation.hpp>

namespace troupe::detail {

/// The languages that a game has.
class LanguageList {
public:
    /// Refuses two files of one language.
    LanguageList(Assets& assets, std::string_view source_language);

    /// The source language is first.
    const std::vector<std::string>& tags() const { return tags_; }
    /// Empty if that language has none.
    std::string file_of(std::string_view tag) const;
    /// Refuses a language that is near none.
    std::string nearest_to(std::string_view wanted) const;

private:
    std::vector<std::string> tags_;
    std::vector<std::string> files_;
};

/// One language's translations, as they are in one version of the assets.
class Translator {
public:
    /// If the game has nothing near `wanted`, it has the source language.
    Translator(Assets& assets, std::string_view source_language, std::string_view wanted);

    const std::string& language() const { return language_; }
    int version() const { return version_; }
    Text translate(const Phrase& phrase, std::span<const TextArgument> arguments) const;

private:
    struct Layer {
        std::string language;
        std::string file;
        std::shared_ptr<const Catalog> catalog;
    };

    void check_markers(const Text& translation, const Phrase& phrase,
                       std::span<const TextArgument> arguments) const;

    std::string source_language_;
    std::string language_;
    std::vector<Layer> layers_; // the narrowest language first
    int version_;
};

} // namespace troupe::detail
