#pragma once

#include <troupe/text/line_breaker.hpp>

namespace troupe::detail {

/// The line breaking classes of UAX #14, by their names there. Those that these scripts do not need
/// are merged into others; tools/unicode_tables.mjs says how.
enum class BreakClass : std::uint8_t {
    bk, // a line's end, and the state at the start of a text
    al, // letters
    id, // ideographs, kana and Hangul
    nu, // digits
    op, // opening brackets
    cl, // closing brackets and East Asian stops
    cp, // ) and ]
    qu, // quotation marks
    gl, // no-break spaces
    ns, // small kana, and others that cannot start a line
    ex, // ! and ?
    sy, // the slash
    is, // . , : and ;
    pr, // prefixes of a number, such as $
    po, // and its suffixes, such as %
    hy, // the hyphen-minus
    ba, // break after
    bb, // break before
    b2, // the em dash
    in, // the ellipsis
    wj, // the word joiner
    zw, // the zero-width space
    cm, // combining marks and controls
    sp,
};

BreakClass break_class(char32_t character);

} // namespace troupe::detail
