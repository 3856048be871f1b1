#include "gfx/text_layout.hpp"

#include <troupe/text/characters.hpp>
#include <troupe/text/line_breaker.hpp>
#include <troupe/text/utf8.hpp>

namespace troupe::detail {
namespace {

/// Turns characters into glyphs, and notes where a line may break.
class Shaper {
public:
    Shaper(const Font& font, bool wraps, std::vector<SetGlyph>& glyphs)
        : font_(font), glyphs_(glyphs), wraps_(wraps) {}

    /// The bytes of the text from `begin` up to `end`.
    void add(std::string_view text, std::size_t begin, std::size_t end) {
        for (std::string_view rest = text.substr(begin, end - begin); !rest.empty();) {
            const std::size_t at = end - rest.size();
            const char32_t character = take_character(rest);
            if (wraps_) note_break(character);
            if (character >= ' ' && character < 0x7f) {
                put(character, at, character == ' ' ? Role::space : Role::letter);
            } else if (character != '\n' || at == 0 || text[at - 1] != '\r') {
                add_other(character, at);
            }
        }
    }

    void add(const Inset& inset) {
        note_break('a');
        glyphs_.push_back(
            {.glyph = inset.glyph, .at = inset.at, .role = Role::inset, .before = before_});
        before_ = Break::never;
        previous_ = 0;
    }

private:
    using Role = SetGlyph::Role;
    using Break = SetGlyph::Break;

    static constexpr char32_t soft_hyphen = 0xad;

    // A chance to break before an invisible character passes to the next glyph.
    void note_break(char32_t character) {
        if (breaker_.may_break_before(character) && before_ == Break::never)
            before_ = after_soft_hyphen_ ? Break::with_hyphen : Break::allowed;
        after_soft_hyphen_ = character == soft_hyphen;
    }

    void put(char32_t character, std::size_t at, Role role) {
        const Glyph* glyph = &font_.glyph(character);
        const int kerning = previous_ != 0 ? font_.kerning(previous_, character) : 0;
        glyphs_.push_back({glyph, at, 0, character, kerning, role, before_});
        before_ = Break::never;
        previous_ = character;
    }

    void add_other(char32_t character, std::size_t at) {
        if (is_line_end(character)) {
            glyphs_.push_back({.at = at, .role = Role::line_end});
            previous_ = 0;
        } else if (is_any_space(character)) {
            const bool holds = character == 0xa0 || character == 0x2007 || character == 0x202f;
            put(character != '\t' && font_.has(character) ? character : U' ', at,
                holds ? Role::letter : Role::space);
        } else if (is_combining(character) && !is_invisible(character) && previous_ != 0) {
            if (!compose(character)) put(character, at, Role::mark);
        } else if (!is_invisible(character)) {
            const bool is_hyphen = character == 0x2010 || character == 0x2011;
            put(is_hyphen && !font_.has(character) ? U'-' : character, at, Role::letter);
        }
    }

    /// Makes the last glyph that of its character with the mark, unless the font has only the
    /// parts.
    bool compose(char32_t mark) {
        const SetGlyph base = glyphs_.back();
        const char32_t whole = composed(base.character, mark);
        if (whole == 0 || (!font_.has(whole) && font_.has(base.character) && font_.has(mark)))
            return false;
        glyphs_.pop_back();
        previous_ = glyphs_.empty() ? 0 : glyphs_.back().character;
        before_ = base.before;
        put(whole, base.at, base.role);
        return true;
    }

    const Font& font_;
    std::vector<SetGlyph>& glyphs_;
    bool wraps_;
    LineBreaker breaker_;
    Break before_ = Break::never;
    bool after_soft_hyphen_ = false;
    char32_t previous_ = 0;
};

/// Places as many glyphs as fit, and at least one.
TextLine fill_line(std::span<SetGlyph> glyphs, std::size_t first, const Font& font,
                   std::int64_t width) {
    using Role = SetGlyph::Role;
    TextLine inked{first, first}; // up to the last glyph that is no space
    TextLine best = inked;        // up to the last chance to break
    std::int64_t pen = 0;
    std::size_t i = first;
    for (; i < glyphs.size() && glyphs[i].role != Role::line_end; ++i) {
        SetGlyph& each = glyphs[i];
        const std::int64_t before = pen;
        each.x = i > first ? pen + each.kerning : 0;
        pen = each.x + each.glyph->advance;
        if (each.role == Role::space) continue;
        if (each.before == SetGlyph::Break::allowed) {
            best = inked;
        } else if (each.before == SetGlyph::Break::with_hyphen) {
            const std::int64_t with_hyphen = inked.width + font.glyph('-').advance;
            if (with_hyphen <= width) best = {first, inked.last, with_hyphen, true};
        }
        if (pen > width && i > first && each.role != Role::mark) {
            if (best.last > first) return best;
            return inked.last > first ? inked : TextLine{first, i, before};
        }
        inked = {first, i + 1, pen};
    }
    return {first, i, pen};
}

} // namespace

void TextLayout::set(std::string_view text, const TextStyle& style, std::span<const Inset> insets) {
    glyphs.clear();
    lines.clear();
    if (text.empty() && insets.empty()) return;
    Shaper shaper(font_of(style), style.width > 0, glyphs);
    std::size_t done = 0;
    for (const Inset& inset : insets) {
        const std::size_t at = std::clamp(inset.at, done, text.size());
        shaper.add(text, done, at);
        shaper.add({at, inset.glyph});
        done = at;
    }
    shaper.add(text, done, text.size());
    wrap(font_of(style), style.width > 0 ? style.width / scale_of(style) : unlimited);
}

void TextLayout::wrap(const Font& font, std::int64_t width) {
    lines.clear();
    for (std::size_t next = 0;;) {
        next = lines.emplace_back(fill_line(glyphs, next, font, width)).last;
        while (next < glyphs.size() && glyphs[next].role == SetGlyph::Role::space) ++next;
        if (next == glyphs.size()) return;
        if (glyphs[next].role == SetGlyph::Role::line_end) ++next;
    }
}

std::int64_t widest(std::span<const TextLine> lines) {
    std::int64_t width = 0;
    for (const TextLine& line : lines) width = std::max(width, line.width);
    return width;
}

} // namespace troupe::detail
