#include <troupe/core/encoding.hpp>

#include "core/bytes.hpp"
#include "core/field_names.hpp"

#include <troupe/core/names.hpp>

#include <array>
#include <deque>
#include <map>

namespace troupe::detail {
namespace {

enum class Tag : std::uint8_t { nothing, natural, negative, real, text, list, map, record };

// Reading recurses, and a writer must not make what cannot be read.
constexpr std::size_t deepest_value = 200;

class Encoder {
public:
    void write(Value value, std::size_t depth = 0) {
        if (depth > deepest_value) throw Error("a value may be nested at most 200 deep");
        const Value::Scalar scalar = value.scalar();
        switch (value.kind()) {
        case ValueKind::flag:
        case ValueKind::integer:
            tag(scalar.negative ? Tag::negative : Tag::natural);
            return out.count(scalar.negative ? ~scalar.bits : scalar.bits);
        case ValueKind::real: tag(Tag::real); return out.real(scalar.real);
        case ValueKind::text: tag(Tag::text); return out.text(scalar.text);
        case ValueKind::record: write_shape(value.field_names()); break;
        case ValueKind::list:
        case ValueKind::map:
            tag(value.kind() == ValueKind::list ? Tag::list : Tag::map);
            out.count(count_parts(value));
            break;
        default:
            if (count_parts(value) == 0) tag(Tag::nothing);
        }
        value.for_each_part([&](const Value::Part& part) {
            if (part.key != nullptr) write(*part.key, depth + 1);
            write(part.value, depth + 1);
        });
    }

    ByteWriter out;

private:
    void tag(Tag which) { out.count(static_cast<std::uint64_t>(which)); }

    static std::size_t count_parts(Value value) {
        std::size_t count = 0;
        value.for_each_part([&](const Value::Part&) { ++count; });
        return count;
    }

    // The names are written once for all the records that have them.
    void write_shape(std::string_view line) {
        tag(Tag::record);
        const auto [shape, is_new] = shapes_.try_emplace(line, shapes_.size());
        out.count(shape->second);
        if (!is_new) return;
        const std::vector<std::string_view> names = split_field_names(line);
        out.count(names.size());
        for (const std::string_view name : names) out.text(name);
    }

    std::map<std::string_view, std::size_t> shapes_;
};

class Decoder final : public ValueSource {
public:
    explicit Decoder(std::string_view bytes) : in_(bytes) {}

    std::uint64_t integer(std::int64_t lowest, std::uint64_t highest) override {
        const Tag tag = next_tag();
        if (tag != Tag::natural && tag != Tag::negative) refuse(tag, Tag::natural);
        const std::uint64_t number = in_.count(tag == Tag::negative ? ~0ULL >> 1 : ~0ULL);
        const auto negative = static_cast<std::int64_t>(~number);
        if (tag == Tag::natural ? number <= highest : negative >= lowest)
            return tag == Tag::natural ? number : ~number;
        throw Error("holds " +
                    (tag == Tag::natural ? std::to_string(number) : std::to_string(negative)) +
                    ", which its type has no room for");
    }

    double real() override {
        const Tag tag = next_tag();
        if (tag == Tag::natural) return static_cast<double>(in_.count());
        if (tag == Tag::negative) return -1 - static_cast<double>(in_.count());
        if (tag != Tag::real) refuse(tag, Tag::real);
        return in_.real();
    }

    std::string text() override {
        expect(Tag::text);
        return std::string(in_.text());
    }

    bool nothing() override {
        if (!in_.rest().starts_with(static_cast<char>(Tag::nothing))) return false;
        in_.take(1);
        return true;
    }

    void list(std::size_t most, Callback<std::size_t> read) override {
        expect(Tag::list);
        const std::size_t count = in_.length();
        if (count > most) {
            throw Error("holds " + std::to_string(count) + " items, and its type has room for " +
                        std::to_string(most));
        }
        for (std::size_t index = 0; index < count; ++index)
            within({.index = index}, [&] { read(index); });
    }

    void map(Callback<> read) override {
        expect(Tag::map);
        for (std::size_t index = 0, count = in_.length(); index < count; ++index)
            within({.index = index, .key = in_.rest()}, read);
    }

    void record(const char* field_names, Callback<std::size_t> read) override {
        expect(Tag::record);
        const Names& stored = next_shape();
        const auto [known, is_new] = wanted_.try_emplace(field_names);
        if (is_new) known->second = split_field_names(field_names);
        const Names& wanted = known->second;
        for (const std::string_view name : stored) {
            const auto index =
                static_cast<std::size_t>(std::ranges::find(wanted, name) - wanted.begin());
            within({.name = name}, [&] { index < wanted.size() ? read(index) : skip(); });
        }
    }

    void finish() const {
        if (!in_.rest().empty()) throw Error("is damaged: it goes on past its end");
    }

    /// To the value that was being read when an error was thrown.
    std::string path() const {
        std::string text;
        for (const Step& step : path_)
            text += step.name.empty() ? "[" + label_of(step) + "]" : "." + one_line(step.name);
        return text;
    }

private:
    using Names = std::vector<std::string_view>;

    struct Step {
        std::size_t index = 0;
        std::string_view name{};
        std::string_view key{}; // the bytes from a map's key on
    };

    static std::string label_of(const Step& step) {
        try {
            Decoder key(step.key);
            if (step.key.starts_with(static_cast<char>(Tag::text))) return quote(key.text());
            return std::to_string(static_cast<std::int64_t>(
                key.integer(std::numeric_limits<std::int64_t>::min(), ~0ULL >> 1)));
        } catch (const Error&) { // it has no key, or one with parts
            return std::to_string(step.index);
        }
    }

    [[noreturn]] static void refuse(Tag found, Tag wanted) {
        static constexpr std::array nouns{"nothing",  "a whole number", "a whole number",
                                          "a number", "text",           "a list",
                                          "a map",    "a struct"};
        throw Error(std::string("holds ") + nouns.at(static_cast<std::size_t>(found)) + ", not " +
                    nouns.at(static_cast<std::size_t>(wanted)));
    }

    Tag next_tag() { return static_cast<Tag>(in_.count(static_cast<std::uint64_t>(Tag::record))); }
    void expect(Tag wanted) {
        if (const Tag tag = next_tag(); tag != wanted) refuse(tag, wanted);
    }

    const Names& next_shape() {
        const auto number = static_cast<std::size_t>(in_.count(shapes_.size()));
        if (number < shapes_.size()) return shapes_[number];
        Names& names = shapes_.emplace_back();
        for (std::size_t left = in_.length(); left > 0; --left) names.push_back(in_.text());
        return names;
    }

    // An error leaves the step in place, for `path`.
    void within(const Step& step, Callback<> read) {
        if (path_.size() > deepest_value) throw Error("is damaged: it is nested too deeply");
        path_.push_back(step);
        read();
        path_.pop_back();
    }

    void skip() {
        const Tag tag = next_tag();
        std::size_t parts = 0;
        if (tag == Tag::natural || tag == Tag::negative) in_.count();
        if (tag == Tag::real) in_.real();
        if (tag == Tag::text) in_.text();
        if (tag == Tag::list || tag == Tag::map) parts = in_.length() * (tag == Tag::map ? 2 : 1);
        if (tag == Tag::record) parts = next_shape().size();
        for (std::size_t index = 0; index < parts; ++index)
            within({.index = index}, [&] { skip(); });
    }

    ByteReader in_;
    std::deque<Names> shapes_; // a deque, so that a nested record moves no outer one's
    std::map<const char*, Names> wanted_;
    std::vector<Step> path_;
};

} // namespace

std::string encode_value(Value value) {
    Encoder encoder;
    encoder.write(value);
    return std::move(encoder.out.bytes);
}

void decode_value(std::string_view bytes, const std::string& root, Callback<ValueSource&> read) {
    Decoder decoder(bytes);
    try {
        read(decoder);
        decoder.finish();
    } catch (const Error& error) {
        throw Error(root + decoder.path() + ": " + error.what());
    }
}

} // namespace troupe::detail
