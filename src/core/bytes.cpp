#include "core/bytes.hpp"

#include <troupe/core/hasher.hpp>

#include <bit>

namespace troupe::detail {

std::uint64_t digest_of(std::string_view bytes) {
    std::uint64_t digest = bytes.size();
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
        std::uint64_t word = 0;
        bytes.copy(reinterpret_cast<char*>(&word), 8, at);
        digest = scramble(digest ^ word) + 1;
    }
    static_assert(std::endian::native == std::endian::little);
    return digest;
}

void ByteWriter::count(std::uint64_t value) {
    for (; value >= 128; value >>= 7) bytes += static_cast<char>(value | 128);
    bytes += static_cast<char>(value);
}

void ByteWriter::integer(std::int64_t value) {
    count(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void ByteWriter::fixed(std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
}

void ByteWriter::real(double value) { fixed(std::bit_cast<std::uint64_t>(value)); }

void ByteWriter::text(std::string_view value) {
    count(value.size());
    bytes += value;
}

std::uint64_t ByteReader::count(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const std::uint64_t byte = fixed(1);
        value |= (byte & 127) << shift;
        if (byte < 128 && value <= most) return value;
        if (byte < 128) break;
    }
    throw Error("is damaged: a number is out of range");
}

std::size_t ByteReader::length() {
    const std::uint64_t value = count();
    if (value > rest_.size()) throw CutOff();
    return static_cast<std::size_t>(value);
}

std::int64_t ByteReader::integer() {
    const std::uint64_t bits = count();
    return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
}

std::uint64_t ByteReader::fixed(int size) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const char byte : take(static_cast<std::size_t>(size))) {
        value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return value;
}

double ByteReader::real() { return std::bit_cast<double>(fixed()); }

std::string_view ByteReader::take(std::size_t size) {
    if (size > rest_.size()) throw CutOff();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::string Envelope::seal(std::string_view contents) const {
    ByteWriter out{std::string(magic)};
    out.count(version);
    out.text(contents);
    out.fixed(digest_of(out.bytes));
    return std::move(out.bytes);
}

namespace {

// Every version has this outside, so that damage to the version is not taken for a later release.
std::pair<std::uint64_t, std::string_view> unseal(const Envelope& kind, ByteReader& file) {
    const std::string_view start = file.rest();
    if (!start.starts_with(kind.magic)) throw Error("is not a Troupe " + std::string(kind.noun));
    file.take(kind.magic.size());
    const std::uint64_t version = file.count();
    const std::string_view contents = file.text();
    const std::uint64_t digest = digest_of(start.substr(0, start.size() - file.rest().size()));
    if (file.fixed() != digest) throw Error("is damaged: its checksum does not match");
    return {version, contents};
}

} // namespace

std::string_view Envelope::open(ByteReader& file) const {
    const auto [found, contents] = unseal(*this, file);
    if (found <= version) return contents;
    throw Error("is a " + std::string(noun) + " of version " + std::to_string(found) +
                ", from a later release of Troupe; this one reads up to version " +
                std::to_string(version));
}

std::uint64_t Envelope::version_of(std::string_view file) const {
    return ByteReader(file.substr(magic.size())).count();
}

bool Envelope::is_newer(std::string_view file) const {
    try {
        ByteReader in(file);
        return unseal(*this, in).first > version;
    } catch (const Error&) {
        return false;
    }
}

} // namespace troupe::detail
