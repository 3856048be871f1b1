#pragma once

#include <troupe/core/error.hpp>
#include <troupe/core/geometry.hpp>
#include <troupe/core/hasher.hpp>
#include <troupe/gfx/color.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <ostream>

namespace troupe {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << fmt::format("({}, {})", v.x, v.y);
}
inline std::ostream& operator<<(std::ostream& out, Point p) { return out << to_vec(p); }
inline std::ostream& operator<<(std::ostream& out, Size s) { return out << to_vec(s); }
inline std::ostream& operator<<(std::ostream& out, const Rect& r) {
    return out << r.corner() << r.size();
}
inline std::ostream& operator<<(std::ostream& out, const Area& a) { return out << to_rect(a); }
inline std::ostream& operator<<(std::ostream& out, Color c) {
    return out << fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.r, c.g, c.b, c.a);
}

namespace test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The message of the Error that the call throws.
template <class Call>
std::string error_of(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

template <class Value>
std::uint64_t hash_of(const Value& value) {
    return Hasher().add(value).value();
}

} // namespace test
} // namespace troupe

#define EXPECT_REFUSED(statement, words)                                                           \
    EXPECT_THAT(::troupe::test::error_of([&] { statement; }), ::testing::HasSubstr(words))
