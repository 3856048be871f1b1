#include <troupe/text/markup.hpp>

#include "core/numbers.hpp"
#include "text/decimal.hpp"
#include "text/marker_checks.hpp"
#include "text/markup_scanner.hpp"

#include <troupe/core/names.hpp>
#include <troupe/text/characters.hpp>
#include <troupe/text/plural.hpp>
#include <troupe/text/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

using detail::Marker;
using detail::MarkupScanner;

constexpr std::size_t max_pattern_bytes = std::size_t{1} << 20;
constexpr std::size_t max_inserted_bytes = std::size_t{16} << 20;
constexpr std::size_t max_open_spans = 64;

constexpr std::string_view markup_signs = "[]{}\\:";

/// Takes a backslash off, if it stands before one of those signs.
bool take_escape(std::string_view& rest, std::string_view signs) {
    if (rest.size() < 2 || rest[0] != '\\' || signs.find(rest[1]) == std::string_view::npos)
        return false;
    rest.remove_prefix(1);
    return true;
}

char take_byte(std::string_view& rest) { return std::exchange(rest, rest.substr(1)).front(); }

bool take_blank(std::string_view& rest) {
    std::string_view after = rest;
    if (after.empty() || !is_any_space(take_character(after))) return false;
    rest = after;
    return true;
}

bool is_choice(std::string_view name) {
    return name == "select" || name == "plural" || name == "ordinal";
}

/// A Text while it is being put together.
struct Draft {
    std::string plain;
    std::vector<TextSpan> spans;

    void add(const Text& text) {
        for (TextSpan span : text.spans()) {
            span.begin += plain.size();
            span.end += plain.size();
            spans.push_back(std::move(span));
        }
        plain += text.plain();
    }
    Text finish() { return {std::move(plain), std::move(spans)}; }
};

/// The meaning of markup. With no list of arguments, it only checks and gathers placeholders.
class MarkupReader {
public:
    MarkupReader(std::string_view pattern, std::optional<std::span<const TextArgument>> arguments,
                 const MarkupOptions& options)
        : scanner_(pattern), rest_(pattern), arguments_(arguments), options_(options) {}

    Text read() {
        if (rest_.size() > max_pattern_bytes)
            scanner_.fail(rest_, "is longer than the limit of 1 MiB");
        while (!rest_.empty()) read_piece();
        if (!open_.empty()) {
            const std::string_view name = open_.back().name;
            scanner_.fail(name, fmt::format("[{0}] is never closed; add [/{0}], or write [{0}/], "
                                            "or \\[ for a bracket",
                                            one_line(name)));
        }
        if (speaker_ && std::ranges::count(out_.spans, "character", &TextSpan::name) == 0)
            out_.spans.insert(out_.spans.begin(), *speaker_);
        return out_.finish();
    }

    const std::vector<std::string>& placeholders() const { return placeholders_; }

private:
    struct OpenSpan {
        std::string_view name;
        std::size_t index;
    };

    void read_piece() {
        const bool after_blank = std::exchange(after_blank_, false);
        if (take_escape(rest_, markup_signs)) {
            out_.plain += take_byte(rest_);
        } else if (rest_.front() == '[') {
            read_marker(after_blank);
        } else if (rest_.front() == '{') {
            read_placeholder(rest_, out_);
        } else if (rest_.front() == ':' && options_.speaker && !speaker_) {
            read_speaker();
        } else {
            read_characters();
        }
    }

    /// Up to the next that may be a sign, and at least one.
    void read_characters() {
        const auto is_sign = [](char c) { return c == '[' || c == '{' || c == '\\' || c == ':'; };
        std::string_view run(rest_.begin(), std::find_if(rest_.begin() + 1, rest_.end(), is_sign));
        out_.plain += run;
        rest_.remove_prefix(run.size());
        const char32_t last = take_last_character(run);
        after_blank_ = is_any_space(last) || is_line_end(last);
    }

    void read_speaker() {
        std::string name = out_.plain.substr(0, out_.plain.find_last_not_of(' ') + 1);
        const std::string_view start = rest_;
        take_byte(rest_);
        while (take_blank(rest_)) after_blank_ = true;
        out_.plain += start.substr(0, start.size() - rest_.size());
        speaker_ = {
            "character", 0, out_.plain.size(), {{"name", std::move(name)}}, out_.spans.size()};
    }

    void read_placeholder(std::string_view& rest, Draft& into) {
        const auto name = MarkupScanner::take_placeholder(rest);
        if (!name) scanner_.fail(rest, "write a placeholder as {0} or {name}, and a brace as \\{");
        fill(*name, into);
    }

    void fill(std::string_view name, Draft& into) {
        if (!arguments_) {
            placeholders_.emplace_back(name);
            return;
        }
        auto index = whole_number<std::size_t>(name);
        if (!index) {
            const auto found = std::ranges::find(*arguments_, name, &TextArgument::name);
            index = static_cast<std::size_t>(found - arguments_->begin());
        }
        if (*index >= arguments_->size())
            scanner_.fail(name, "no argument was given for {" + one_line(name) + "}");
        insert((*arguments_)[*index].value, into);
    }

    // A short pattern can name a long argument many times.
    void insert(const Text& text, Draft& into) {
        inserted_ += text.plain().size() + 128 * text.spans().size();
        if (inserted_ > max_inserted_bytes)
            scanner_.fail(rest_, "its arguments come to more than the limit of 16 MiB");
        into.add(text);
    }

    /// In a choice, % stands for the value that chose it.
    Text value_of(std::string_view source, const Text* percent = nullptr) {
        Draft value;
        while (!source.empty()) {
            const bool is_escaped = take_escape(source, "[]{}\\:\"%");
            if (!is_escaped && source.front() == '{') {
                read_placeholder(source, value);
            } else if (!is_escaped && source.front() == '%' && percent != nullptr) {
                take_byte(source);
                insert(*percent, value);
            } else {
                value.plain += take_byte(source);
            }
        }
        return value.finish();
    }

    void read_marker(bool after_blank) {
        const Marker marker = scanner_.take_marker(rest_);
        if (marker.kind == Marker::Kind::close) return close(marker.name);
        if (marker.name == "br" && marker.kind == Marker::Kind::self_closing) {
            out_.plain += '\n';
            take_blank(rest_);
            after_blank_ = true;
            return;
        }
        const bool may_trim = after_blank || out_.plain.empty();
        if (is_choice(marker.name)) {
            choose(marker);
        } else {
            open(marker);
        }
        if (marker.name == "nomarkup" && marker.kind == Marker::Kind::open) return read_raw();
        if (trims(marker) && may_trim) take_blank(rest_);
    }

    // "A [pause/] B" keeps one space, but a marker that stands for something keeps both.
    bool trims(const Marker& marker) const {
        if (const auto source = marker.find("trimwhitespace")) {
            const std::string flag = lower_case(*source);
            if (flag != "true" && flag != "false")
                scanner_.fail(*source, "trimwhitespace must be true or false");
            return flag == "true";
        }
        return marker.kind == Marker::Kind::self_closing && !is_choice(marker.name) &&
               marker.name != "nomarkup" && marker.name != "picture" && marker.name != "action";
    }

    void open(const Marker& marker) {
        TextSpan span{std::string(marker.name), out_.plain.size(), out_.plain.size()};
        for (const auto& [name, source] : marker.properties)
            span.properties.push_back({std::string(name), value_of(source).plain()});
        if (marker.kind == Marker::Kind::open) open_.push_back({marker.name, out_.spans.size()});
        if (open_.size() > max_open_spans)
            scanner_.fail(marker.name, "more than the limit of 64 spans are open at once");
        out_.spans.push_back(std::move(span));
    }

    /// The last that has that name, or all for none.
    void close(std::string_view name) {
        for (std::size_t i = open_.size(); i-- > 0;) {
            if (!name.empty() && open_[i].name != name) continue;
            TextSpan& span = out_.spans[open_[i].index];
            span.end = out_.plain.size();
            span.inner = out_.spans.size() - open_[i].index - 1;
            open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(i));
            if (!name.empty()) return;
        }
        if (!name.empty())
            scanner_.fail(name, "[/" + one_line(name) + "] closes nothing that is open");
    }

    // Placeholders are still filled in, as they are in Yarn.
    void read_raw() {
        while (!rest_.empty() && !MarkupScanner::begins_with_close(rest_, "nomarkup")) {
            const bool is_escaped = take_escape(rest_, "{}");
            if (const auto name =
                    is_escaped ? std::nullopt : MarkupScanner::take_placeholder(rest_)) {
                fill(*name, out_);
            } else {
                out_.plain += take_byte(rest_);
            }
        }
    }

    void check_choice(const Marker& marker) const {
        const auto source = marker.find("value");
        if (!source || marker.kind != Marker::Kind::self_closing) {
            scanner_.fail(marker.name,
                          fmt::format("write it as [{} value={{0}} other=\"...\"/]", marker.name));
        }
        if (marker.name == "select") return;
        if (source->find('{') == std::string_view::npos && !detail::Decimal::read(*source))
            scanner_.fail(*source, quote(*source) + " is not a number");
        static const std::vector<std::string> categories{"zero", "one",  "two",
                                                         "few",  "many", "other"};
        for (const auto& [name, unused] : marker.properties) {
            if (name == "value" || name == "trimwhitespace") continue;
            if (std::ranges::count(categories, lower_case(name)) == 0)
                scanner_.fail(name,
                              quote(name) + " is no plural category" + suggest(name, categories));
        }
    }

    void choose(const Marker& marker) {
        check_choice(marker);
        const Text value = value_of(*marker.find("value"));
        std::string_view wanted = value.plain();
        if (marker.name == "plural") wanted = plural_category(options_.language, wanted);
        if (marker.name == "ordinal") wanted = ordinal_category(options_.language, wanted);

        // All are read, so that a fault in one does not wait for the value that chooses it.
        const std::string folded = lower_case(wanted);
        Text best;
        int best_fit = 0;
        for (const auto& [name, source] : marker.properties) {
            if (name == "value" || name == "trimwhitespace") continue;
            Text choice = value_of(source, &value);
            const std::string key = lower_case(name);
            const int fit = name == wanted ? 3 : key == folded ? 2 : key == "other" ? 1 : 0;
            if (fit <= best_fit) continue;
            best = std::move(choice);
            best_fit = fit;
        }
        if (best_fit == 0 && arguments_)
            scanner_.fail(marker.name, detail::missing_form(marker.name, wanted));
        out_.add(best);
    }

    MarkupScanner scanner_;
    std::string_view rest_;
    std::optional<std::span<const TextArgument>> arguments_;
    MarkupOptions options_;
    Draft out_;
    std::vector<OpenSpan> open_;
    std::optional<TextSpan> speaker_;
    std::vector<std::string> placeholders_;
    std::size_t inserted_ = 0;
    bool after_blank_ = false;
};

/// The fewest digits that tell it from other numbers, and never an exponent.
template <class Real>
std::string plain_number(Real number) {
    if (number == 0) return "0"; // also for -0
    std::string text = fmt::format("{}", number);
    const std::size_t e = text.find('e');
    if (e == std::string::npos) return text;
    std::string digits = text.substr(0, e);
    std::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
    const std::size_t power = whole_number<std::size_t>(text.substr(e + 2)).value_or(1);
    if (text[e + 1] == '-') {
        digits.insert(0, "0." + std::string(power - 1, '0'));
    } else if (digits.size() <= power + 1) {
        digits.resize(power + 1, '0');
    } else {
        digits.insert(power + 1, ".");
    }
    return number < 0 ? '-' + digits : digits;
}

} // namespace

std::string detail::number_text(double number) { return plain_number(number); }
std::string detail::number_text(float number) { return plain_number(number); }

Text read_markup(std::string_view pattern, std::span<const TextArgument> arguments,
                 const MarkupOptions& options) {
    return MarkupReader(pattern, arguments, options).read();
}

std::vector<std::string> placeholders_in(std::string_view pattern) {
    MarkupReader reader(pattern, std::nullopt, {});
    reader.read();
    std::vector<std::string> names = reader.placeholders();
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::string escape_markup(std::string_view plain) {
    std::string pattern;
    for (const char c : plain) {
        if (markup_signs.find(c) != std::string_view::npos) pattern += '\\';
        pattern += c;
    }
    return pattern;
}

} // namespace troupe
