# Writes the tables from Perl's copy of the Unicode Character Database:
#     perl src/text/unicode_tables.pl >src/text/unicode_tables.hpp && ./dev format
use v5.36;
use open qw(:std :utf8);
use Unicode::Normalize qw(NFC);
use Unicode::UCD qw(prop_invmap search_invlist prop_value_aliases);

# Latin, Greek, Cyrillic, Japanese, Chinese, Korean, punctuation and symbols. The rest are letters.
my @blocks = ([0, 0x52f], [0x1100, 0x11ff], [0x1dc0, 0x206f], [0x20a0, 0x22ff], [0x2e80, 0xa4cf],
    [0xac00, 0xd7ff], [0xf900, 0xfaff], [0xfe00, 0xffff], [0x1f000, 0x1faff], [0x20000, 0x3ffff],
    [0xe0000, 0xe01ef]);
my %merged = (ai => 'al', xx => 'al', ri => 'al', cj => 'ns', cb => 'id', eb => 'id', h2 => 'id',
    h3 => 'id', jl => 'id', jv => 'cm', jt => 'cm', em => 'cm', zwj => 'cm', cr => 'bk', lf => 'bk',
    nl => 'bk');

my ($starts, $classes) = prop_invmap('Line_Break');
my @short = map { lc((prop_value_aliases('lb', $_))[0]) } @$classes;
my @class = ('al') x 0xe01f1;
for my $block (@blocks) {
    for my $code ($block->[0] .. $block->[1]) {
        my $name = $short[search_invlist($starts, $code)];
        $class[$code] = $merged{$name} // $name;
    }
}
my @runs = map { sprintf '{0x%x, %s}', $_, $class[$_] }
    grep { $_ == 0 || $class[$_] ne $class[$_ - 1] } 0 .. $#class;

my @letters = grep { NFC($_) eq $_ } map { chr } 0x41 .. 0x24f, 0x386 .. 0x4ff, 0x1e00 .. 0x1eff,
    0x3041 .. 0x30ff;
my @marks;
for my $mark (0x300 .. 0x331, 0x3099, 0x309a) {
    my @bases = grep { length NFC($_ . chr $mark) == 1 } @letters;
    push @marks, sprintf '{0x%x, u"%s", u"%s"}', $mark, join('', @bases),
        join('', map { NFC($_ . chr $mark) } @bases) if @bases;
}

my $version = Unicode::UCD::UnicodeVersion();
local $" = ', ';
print <<"END";
#pragma once

// Written by unicode_tables.pl, from Unicode $version.

#include "text/break_class.hpp"

#include <string_view>

namespace troupe::detail::unicode {

using enum BreakClass;

/// It lasts until the next begins.
struct ClassRun {
    char32_t first;
    BreakClass kind;
};

/// Each of `bases`, followed by the mark, is the character at the same place in `composed`.
struct Compositions {
    char32_t mark;
    std::u16string_view bases;
    std::u16string_view composed;
};

// NOLINTBEGIN(*-avoid-c-arrays): their lengths are those of the lists
inline constexpr ClassRun class_runs[] = {@runs};

inline constexpr Compositions compositions[] = {@marks};
// NOLINTEND(*-avoid-c-arrays)

} // namespace troupe::detail::unicode
END
