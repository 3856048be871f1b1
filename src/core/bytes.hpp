#pragma once

#include <troupe/core/error.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// What the engine's own binary files are made of. docs/files.md describes the encodings.
namespace troupe::detail {

/// Tells damaged or changed bytes from the original. It is part of the file formats.
std::uint64_t digest_of(std::string_view bytes);

struct CutOff : Error {
    CutOff() : Error("is cut off") {}
};

struct ByteWriter {
    std::string bytes;

    void count(std::uint64_t value);
    void integer(std::int64_t value);
    /// The low `size` bytes.
    void fixed(std::uint64_t value, int size = 8);
    void real(double value);
    void text(std::string_view value);
};

/// Each call throws an Error, worded to follow a file's name, if the bytes run out or are wrong.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t count(std::uint64_t most = ~std::uint64_t{0});
    /// A count of things that follow, each of at least a byte.
    std::size_t length();
    std::int64_t integer();
    std::uint64_t fixed(int size = 8);
    double real();
    std::string_view text() { return take(length()); }
    std::string_view take(std::size_t size);

    std::string_view rest() const { return rest_; }

private:
    std::string_view rest_;
};

/// A kind of file: eight letters, a version, the contents, and a digest of all those.
struct Envelope {
    std::string_view magic;
    std::string_view noun;
    std::uint64_t version = 1;

    std::string seal(std::string_view contents) const;
    /// Takes one envelope off the front, and gives its contents.
    std::string_view open(ByteReader& file) const;
    /// Of a file that `open` has taken.
    std::uint64_t version_of(std::string_view file) const;
    /// Whether a later release wrote it.
    bool is_newer(std::string_view file) const;
};

} // namespace troupe::detail
