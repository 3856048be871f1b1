#include <troupe/core/hasher.hpp>

#include <algorithm>

namespace troupe {

void Hasher::add_text(std::string_view text) {
    for (std::size_t start = 0; start < text.size(); start += 8) {
        std::uint64_t word = 0;
        for (const char letter : text.substr(start, 8))
            word = word << 8 | static_cast<unsigned char>(letter);
        mix(word);
    }
    mix(text.size());
}

void Hasher::note_unseen(const std::type_info& type) {
    if (survey_ == nullptr) return;
    auto& known = survey_->unseen;
    if (std::ranges::none_of(known, [&](const std::type_info* each) { return *each == type; }))
        known.push_back(&type);
}

} // namespace troupe
