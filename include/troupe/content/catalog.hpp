#pragma once

#include <troupe/core/fields.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// What `msgfmt` keeps of a .po file, in UTF-8: how a loader hands it over, and how a pack holds
/// it.
struct CatalogData {
    struct Message {
        /// The source text, after any context and a byte 4.
        std::string key{};
        /// One, or one for each plural form.
        std::vector<std::string> forms{};

        TROUPE_FIELDS(key, forms)
    };

    /// Such as "nplurals=2; plural=n != 1;", which is also what an empty or wrong one means.
    std::string plural_forms{};
    std::vector<Message> messages{};

    TROUPE_FIELDS(plural_forms, messages)
};

/// The translations of one file, as they are written. A game calls `Context::tr`, which also fills
/// them in.
class Catalog {
public:
    explicit Catalog(CatalogData data);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;
    ~Catalog();

    /// Null if it is missing, fuzzy or empty, or if the rule divides by zero for that count.
    const std::string* find(std::string_view text, std::string_view context = {},
                            std::optional<std::int64_t> count = {}) const;
    const CatalogData& data() const;

private:
    struct State;
    std::unique_ptr<const State> state_;
};

} // namespace troupe
