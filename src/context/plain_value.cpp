#include <troupe/context/plain_value.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/value.hpp>

#include <fmt/core.h>

namespace troupe {

std::string PlainValue::to_text() const {
    return std::visit([](const auto& held) { return troupe::to_text(Value::of(held)); }, held_);
}

void PlainValue::refuse(std::string_view name) const {
    throw Error(
        fmt::format("{} is {}, which is not of the type that was asked for", name, to_text()));
}

} // namespace troupe
