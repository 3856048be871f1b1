#include "data_row.hpp"
#include "fuzz.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    detail::read_csv("input.csv", bytes, [](detail::ValueSource& source) {
        detail::read_new<std::vector<DataRow>>(source);
    });
}
