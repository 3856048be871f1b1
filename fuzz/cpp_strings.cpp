#include "fuzz.hpp"

#include "pipeline/strings/cpp_strings.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    formats::Findings findings(formats::Findings::Mode::collect);
    formats::find_cpp_strings("input.cpp", bytes, findings);
}
