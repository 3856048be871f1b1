#include "wide/wide.hpp"

#include <map>

namespace troupe::bench {
namespace {

std::map<std::string, WideCases (*)()>& wide_topics() {
    static std::map<std::string, WideCases (*)()> topics;
    return topics;
}

/// The feature's ns for an item, and that as a multiple of the other's.
std::pair<double, double> time_case(const WideCase& each, int size, int calls) {
    const Job feature = each.feature.make(size);
    const Job against = each.against.make(size);
    const std::vector<Timing> times = race({feature.call, against.call}, calls);
    const double own = times[0].median / feature.items;
    return {own, own / (times[1].median / against.items)};
}

} // namespace

WideTopic::WideTopic(std::string title, WideCases (*cases)()) {
    wide_topics().emplace(std::move(title), cases);
}

Tables wide_benchmarks(const Options& options) {
    Tables tables;
    for (const auto& [title, cases] : wide_topics()) {
        Table table{"Wide: " + title,
                    {"case", "against", "size", "ns each", "multiple", "at 10x", "goal"}};
        for (const WideCase& each : cases()) {
            if ((title + " " + each.feature.name).find(options.only) == std::string::npos) continue;
            const int size = options.smoke ? std::min(each.size, 10) : each.size;
            const int calls = options.smoke ? 1 : each.calls;
            const auto [time, multiple] = time_case(each, size, calls);
            table.rows.push_back({each.feature.name, each.against.name, 1.0 * size, time, multiple,
                                  time_case(each, 10 * size, calls).second,
                                  each.goal ? Table::Cell(*each.goal) : Table::Cell("")});
        }
        if (!table.rows.empty()) tables.push_back(std::move(table));
    }
    return tables;
}

} // namespace troupe::bench
