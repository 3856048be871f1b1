#include "content/data/fields.hpp"
#include "content/data/read_data.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/names.hpp>

#include <fmt/core.h>

#include <array>
#include <map>
#include <set>
#include <utility>

namespace troupe::detail {
namespace {

class JsonSource final : public ValueSource {
public:
    explicit JsonSource(const JsonValue& root) : path_{{&root}} {}

    std::uint64_t integer(std::int64_t lowest, std::uint64_t highest) override {
        return parse_integer(scalar(highest == 1 ? "true or false" : "a whole number"), {}, lowest,
                             highest);
    }
    double real() override { return parse_real(scalar("a number"), {}); }
    std::string text() override { return scalar("text"); }
    bool nothing() override { return !at_key_ && here().kind == Kind::null; }

    void list(std::size_t most, Callback<std::size_t> read) override {
        const std::size_t count = items(Kind::array, "a list").size();
        if (count > most)
            throw Error(fmt::format("has {} items, and there is room for {}", count, most));
        for (std::size_t index = 0; index < count; ++index) within(index, [&] { read(index); });
    }

    void map(Callback<> read) override {
        std::set<std::string_view> seen;
        for (std::size_t index = 0; index < items(Kind::object, "an object").size(); ++index) {
            within(index, [&] {
                if (!seen.insert(here().key).second) throw Error("stands twice; remove one");
                at_key_ = true;
                read();
            });
        }
    }

    bool is_hex() override { return here().text.starts_with('#'); }

    void record(const char* field_names, Callback<std::size_t> read) override {
        const FieldNames& fields = fields_.try_emplace(field_names, field_names).first->second;
        // As in [3, 4] for a point.
        if (here().kind == Kind::array && path_.size() > 1) return list(fields.names.size(), read);
        const std::vector<JsonValue>& members = items(Kind::object, "an object");
        std::vector<std::string> missing = fields.names;
        std::vector<std::size_t> unknown;
        for (std::size_t index = 0; index < members.size(); ++index) {
            const auto field = fields.find(members[index].key);
            if (!field) {
                unknown.push_back(index);
                continue;
            }
            within(index, [&] {
                if (std::erase(missing, fields.names[*field]) == 0)
                    throw Error("stands twice; remove one");
                if (here().kind != Kind::null) read(*field);
            });
        }
        for (const std::size_t index : unknown) within(index, [&] { refuse_slip(missing); });
    }

    /// Of the value that was being read when an error was thrown, to follow the file's name.
    std::string place() const {
        std::string text = fmt::format(":{}", here().line);
        const bool is_table = path_[0].value->kind == Kind::array;
        for (std::size_t depth = 1; depth < path_.size(); ++depth) {
            const auto& [value, index] = path_[depth];
            if (depth == 1) text += ": ";
            if (is_table && depth == 1) {
                text += fmt::format("row {}", index + 1);
            } else if (path_[depth - 1].value->kind == Kind::array) {
                text += fmt::format("[{}]", index);
            } else if (is_table && depth == 2) {
                text += ", column " + quote(value->key);
            } else {
                text += (depth > 1 ? "." : "") + one_line(value->key);
            }
        }
        return text;
    }

private:
    using Kind = JsonValue::Kind;

    struct Step {
        const JsonValue* value = nullptr;
        std::size_t index = 0;
    };

    const JsonValue& here() const { return *path_.back().value; }

    [[noreturn]] void refuse(const char* wanted) const {
        static constexpr std::array nouns{"null", "", "", "", "a list", "an object"};
        const std::string noun = nouns.at(static_cast<std::size_t>(here().kind));
        throw Error((noun.empty() ? quote(here().text) : noun) + " is not " + wanted);
    }

    // Other keys are the author's own, but a misspelt one would leave its field at the default.
    void refuse_slip(const std::vector<std::string>& missing) const {
        if (here().key.size() < 4) return; // any short name is close to any other
        if (const auto near = near_miss(here().key, missing))
            throw Error("unknown key; did you mean " + quote(*near) + "?");
    }

    const std::string& scalar(const char* wanted) {
        if (std::exchange(at_key_, false)) return here().key;
        if (here().kind == Kind::null || here().kind >= Kind::array) refuse(wanted);
        return here().text;
    }

    const std::vector<JsonValue>& items(Kind kind, const char* wanted) const {
        if (at_key_) throw Error("the key of a map must be text or a number");
        if (here().kind != kind) refuse(wanted);
        return here().items;
    }

    // An error leaves the step in place, for `place`.
    void within(std::size_t index, Callback<> read) {
        path_.push_back({&here().items[index], index});
        read();
        path_.pop_back();
    }

    std::vector<Step> path_;
    bool at_key_ = false; // the next value is the key of a map's entry
    std::map<const char*, FieldNames> fields_;
};

} // namespace

void read_json(const std::string& name, const JsonValue& root, Callback<ValueSource&> read) {
    JsonSource source(root);
    try {
        read(source);
    } catch (const Error& error) {
        throw Error(one_line(name) + source.place() + ": " + error.what());
    }
}

} // namespace troupe::detail
