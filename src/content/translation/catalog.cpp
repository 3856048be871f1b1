#include <troupe/content/catalog.hpp>

#include "content/translation/plural_forms.hpp"
#include "core/name_index.hpp"

namespace troupe {

struct Catalog::State {
    CatalogData data;
    detail::PluralForms plural_forms;
    detail::NameIndex index{};

    const CatalogData::Message* find(std::string_view key) const {
        const CatalogData::Message* found = nullptr;
        index.find(key, [&](detail::NameIndex::Row row) {
            if (data.messages[row].key == key) found = &data.messages[row];
            return found == nullptr;
        });
        return found;
    }
};

Catalog::Catalog(CatalogData data) {
    auto plural_forms = detail::PluralForms::or_english(data.plural_forms);
    State state{std::move(data), std::move(plural_forms)};
    for (detail::NameIndex::Row row = 0; row < state.data.messages.size(); ++row)
        state.index.set(row, state.data.messages[row].key);
    state_ = std::make_unique<const State>(std::move(state));
}

Catalog::~Catalog() = default;

const CatalogData& Catalog::data() const { return state_->data; }

const std::string* Catalog::find(std::string_view text, std::string_view context,
                                 std::optional<std::int64_t> count) const {
    const CatalogData::Message* message =
        context.empty() ? state_->find(text)
                        : state_->find(std::string(context).append(1, '\4').append(text));
    if (message == nullptr || message->forms.empty()) return nullptr;
    std::size_t index = 0;
    if (count) {
        const auto bits = static_cast<std::uint64_t>(*count);
        const auto form = state_->plural_forms.form_for(*count < 0 ? 0 - bits : bits);
        if (!form) return nullptr;
        // For a form that there is not, gettext too gives the first.
        if (*form < state_->plural_forms.count() && *form < message->forms.size())
            index = static_cast<std::size_t>(*form);
    }
    return message->forms[index].empty() ? nullptr : &message->forms[index];
}

} // namespace troupe
