#include "formats/json_data.hpp"

#include "content/data/read_data.hpp"
#include "formats/document.hpp"

#include <troupe/core/names.hpp>

#include <nlohmann/json.hpp>

#include <sstream>
#include <utility>

namespace troupe::formats {
namespace {

/// Unlike the library's own tree, it keeps each value's line, the keys' order and numbers' digits.
class JsonBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit JsonBuilder(const std::string& text) : text_(text), stream_(text) {}

    /// Empty if it is not valid JSON.
    std::optional<JsonValue> build() {
        if (!nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true,
                                       true)) {
            return {};
        }
        return std::move(open_.at(0).items.at(0));
    }

    bool null() override { return add(Kind::null); }
    bool boolean(bool value) override { return add(Kind::flag, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override {
        return add(Kind::number, std::to_string(value));
    }
    bool number_unsigned(std::uint64_t value) override {
        return add(Kind::number, std::to_string(value));
    }
    bool number_float(double /*value*/, const std::string& text) override {
        return add(Kind::number, text);
    }
    bool string(std::string& value) override { return add(Kind::text, value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool key(std::string& name) override {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override {
        return false;
    }

private:
    using Kind = JsonValue::Kind;

    JsonValue next(Kind kind, std::string text) {
        if (++count_ > 4'000'000) throw Error("has more values than the limit of 4,000,000");
        // The parser may have looked one character past the value.
        const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < static_cast<std::size_t>(read); ++counted_)
            line_ += text_[counted_] == '\n' ? 1 : 0;
        return {kind, line_, std::exchange(key_, {}), std::move(text), {}};
    }
    bool add(Kind kind, std::string text = {}) {
        open_.back().items.push_back(next(kind, std::move(text)));
        return true;
    }
    bool open(Kind kind) {
        if (open_.size() > 200) throw Error("nests deeper than the limit of 200");
        open_.push_back(next(kind, {}));
        return true;
    }
    bool close() {
        open_.end()[-2].items.push_back(std::move(open_.back()));
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::istringstream stream_;
    std::vector<JsonValue> open_{JsonValue{}}; // the first holds the root
    std::string key_;
    std::size_t counted_ = 0;
    int line_ = 1;
    int count_ = 0;
};

} // namespace

JsonValue parse_json_data(const Path& file, const std::string& text) {
    std::optional<JsonValue> root = at_place(one_line(file.generic_string()), [&] {
        if (text.size() > detail::max_data_bytes) throw Error("is larger than the limit of 64 MiB");
        return JsonBuilder(text).build();
    });
    if (!root) parse_json(file, text); // which says what is wrong
    return std::move(root).value();
}

} // namespace troupe::formats
