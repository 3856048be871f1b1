#include "fuzz.hpp"

#include "pipeline/strings/po_update.hpp"

#include <cstdlib>

// What is read can be looked up in, and is written so that a second update changes nothing.
void troupe::fuzz::try_input(std::string_view bytes) {
    using namespace formats;
    const PoFile po = parse_po("ru.po", bytes);
    const Catalog catalog(catalog_of(po));
    std::vector<PoEntry> strings;
    for (const PoEntry& entry : po.entries) {
        for (const std::int64_t count : {0, 1, -5, 1000})
            catalog.find(entry.source.text, {}, count);
        if (entry.line % 3 != 0 && !entry.source.text.empty())
            strings.push_back({entry.source, {""}});
    }
    Findings findings;
    const std::string once = write_po(updated_po("ru.po", po, strings, findings));
    try {
        const PoFile again = parse_po("ru.po", once);
        if (write_po(updated_po("ru.po", again, strings, findings)) != write_po(again))
            std::abort();
    } catch (const Error&) {
        std::abort();
    }
}
