#include "data_row.hpp"
#include "fuzz.hpp"

#include "formats/json_data.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    const JsonValue root = formats::parse_json_data("input.json", std::string(bytes));
    detail::read_json("input.json", root, [](detail::ValueSource& source) {
        detail::read_new<std::map<std::string, std::vector<DataRow>>>(source);
    });
}
