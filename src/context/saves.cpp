#include <troupe/context/saves.hpp>

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <cmath>

namespace troupe {
namespace {

std::uint64_t sum_of(std::string_view key, const Saves::Stored& value) {
    return std::visit(
        [&](const auto& held) { return Hasher().add(key, value.index(), held).value(); }, value);
}

std::size_t bytes_of(std::string_view key, const Saves::Stored& value) {
    if (const auto* encoded = std::get_if<Saves::Encoded>(&value))
        return key.size() + encoded->bytes.size();
    const auto* text = std::get_if<std::string>(&value);
    return key.size() + (text != nullptr ? text->size() : 8);
}

} // namespace

void Saves::refuse(std::string_view key) const {
    const Stored& value = *find(key);
    std::string held = "a struct or a container";
    if (const auto* text = std::get_if<std::string>(&value)) {
        held = quote(*text);
    } else if (!std::holds_alternative<Encoded>(value)) {
        held = fmt::format("{}", real(key));
    }
    throw Error(fmt::format("saves: {} holds {}, which is not of the type that was asked for",
                            quote(key), held));
}

std::string_view Saves::encoded(std::string_view key) const {
    if (const auto* value = std::get_if<Encoded>(find(key))) return value->bytes;
    refuse(key);
}

std::string Saves::path_of(std::string_view key) { return "saves: " + one_line(key); }

double Saves::real(std::string_view key) const {
    if (const auto* value = std::get_if<double>(find(key))) return *value;
    if (const auto* value = std::get_if<std::int64_t>(find(key)))
        return static_cast<double>(*value);
    refuse(key);
}

std::int64_t Saves::whole(std::string_view key) const {
    if (const auto* value = std::get_if<std::int64_t>(find(key))) return *value;
    const double value = real(key);
    if (value != std::floor(value) || std::abs(value) >= 0x1p63) refuse(key);
    return static_cast<std::int64_t>(value);
}

std::string Saves::get(std::string_view key, std::string_view otherwise) const {
    if (!has(key)) return std::string(otherwise);
    if (const auto* text = std::get_if<std::string>(find(key))) return *text;
    refuse(key);
}

void Saves::put(std::string_view key, Stored value) {
    const Stored* old = find(key);
    if (old != nullptr && *old == value) return;
    const std::size_t bytes =
        bytes_ + bytes_of(key, value) - (old != nullptr ? bytes_of(key, *old) : 0);
    if (bytes > max_bytes) throw Error("saves: " + quote(key) + " would take them past 16 MB");
    bytes_ = bytes;
    digest_ += sum_of(key, value) - (old != nullptr ? sum_of(key, *old) : 0);
    table_.set(key, std::move(value));
}

void Saves::erase(std::string_view key) {
    const Stored* old = find(key);
    if (old == nullptr) return;
    bytes_ -= bytes_of(key, *old);
    digest_ -= sum_of(key, *old);
    table_.erase(key);
}

void Saves::clear(std::string_view prefix) {
    for (auto at = all().lower_bound(prefix); at != Table::end(); ++at) {
        if (!at->first.starts_with(prefix)) break;
        erase(at->first);
    }
}

} // namespace troupe
