#include "formats/document.hpp"

#include "core/files.hpp"
#include "formats/reading.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace troupe::formats {
namespace {

using Json = nlohmann::json;

// Readers recurse as deep as a file nests.
constexpr int deepest = 200;

int line_of(const Json* value, int otherwise) {
    if (value == nullptr || !value->is_object()) return otherwise;
    const auto line = value->find("@line");
    return line != value->end() && line->is_number_integer() ? line->get<int>() : otherwise;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

class KeyWalker final : public nlohmann::json_sax<Json> {
public:
    using Visit = std::function<void(std::size_t, const std::string&)>;
    KeyWalker(const Path& file, std::string_view cure, const Visit& visit)
        : file_(file), cure_(cure), visit_(visit) {}

    bool start_object(std::size_t /*size*/) override {
        open_.emplace_back();
        return true;
    }
    bool end_object() override {
        open_.pop_back();
        return true;
    }
    bool key(std::string& name) override {
        if (!open_.back().insert(name).second) {
            throw Error(fmt::format("{}: the key {} stands twice in one object; {}",
                                    one_line(file_.generic_string()), quote(name), cure_));
        }
        if (visit_) visit_(open_.size(), name);
        return true;
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(std::int64_t /*value*/) override { return true; }
    bool number_unsigned(std::uint64_t /*value*/) override { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
    bool string(std::string& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return true; }
    bool end_array() override { return true; }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    const Path& file_;
    std::string_view cure_;
    const Visit& visit_;
    std::vector<std::set<std::string>> open_;
};

} // namespace

struct Node::Document {
    Path file;
    Json tree;
};

Node::Node(const Path& file, Json&& tree)
    : document_(std::make_shared<const Document>(Document{file, std::move(tree)})),
      value_(&document_->tree), line_(line_of(value_, 0)) {}

Node::operator bool() const { return value_ != nullptr && !value_->is_null(); }
bool Node::is_object() const { return *this && value_->is_object(); }
bool Node::is_array() const { return *this && value_->is_array(); }
bool Node::is_text() const { return *this && value_->is_string(); }
bool Node::is_flag() const { return *this && value_->is_boolean(); }
const Path& Node::file() const { return document_->file; }

std::string Node::place() const {
    const std::string name = one_line(file().generic_string());
    if (line_ > 0) return fmt::format("{}:{}", name, line_);
    return path_.empty() ? name : name + ": " + one_line(path_);
}

void Node::fail(const std::string& why) const { throw Error(place() + ": " + why); }

void Node::expected(std::string_view what) const {
    // A line does not say which attribute is meant, as a path does.
    const std::string name = line_ > 0 ? quote(path_.substr(path_.rfind('.') + 1)) + " " : "";
    if (!*this) fail(fmt::format("{}is missing: it must be {}", name, what));
    const std::string found = is_text()     ? quote(text())
                              : is_array()  ? fmt::format("a list of {}", size())
                              : is_object() ? "an object"
                                            : value_->dump();
    fail(fmt::format("{}must be {}, not {}", name, what, found));
}

Node Node::child(const Json* value, const std::string& step) const {
    Node inner = *this;
    inner.value_ = value;
    inner.path_ += step;
    inner.line_ = line_of(value, line_);
    if (++inner.depth_ > deepest) {
        throw Error(one_line(file().generic_string()) + ": nests deeper than the limit of 200");
    }
    return inner;
}

Node Node::operator[](std::string_view key) const {
    const Json* value = nullptr;
    if (*this) {
        if (!is_object()) expected("an object");
        if (const auto found = value_->find(key); found != value_->end()) value = &*found;
    }
    return child(value, (path_.empty() ? "" : ".") + std::string(key));
}

Node Node::operator[](std::size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, "[" + std::to_string(index) + "]");
}

std::size_t Node::size() const {
    if (*this && !is_array()) expected("a list");
    return *this ? value_->size() : 0;
}

std::vector<std::string> Node::keys() const {
    std::vector<std::string> all;
    if (!*this) return all;
    if (!is_object()) expected("an object");
    for (const auto& entry : value_->items()) all.push_back(entry.key());
    return all;
}

void Node::allow_keys(const std::vector<std::string>& known, Findings& findings) const {
    for (const std::string& key : keys()) {
        if (std::ranges::count(known, key) > 0) continue;
        findings.fault(place() + ": unknown key " + quote(key) + suggest(key, known));
    }
}

const std::string& Node::text() const {
    if (!is_text()) expected("text");
    return value_->get_ref<const std::string&>();
}

std::string Node::text(std::string_view otherwise) const {
    return *this ? text() : std::string(otherwise);
}

std::string Node::label() const {
    return *this && (value_->is_number() || is_flag()) ? value_->dump() : text("");
}

std::vector<std::string> Node::texts() const {
    std::vector<std::string> all;
    for (const Node each : *this) all.push_back(each.text());
    return all;
}

bool Node::flag(bool otherwise) const {
    if (!*this) return otherwise;
    const std::string word = is_array() || is_object() ? "" : lower_case(trimmed(label()));
    if (word != "true" && word != "1" && word != "false" && word != "0") expected("true or false");
    return word == "true" || word == "1";
}

double Node::any_number() const {
    if (*this && value_->is_number()) return value_->get<double>();
    double value = 0;
    const std::string_view digits = is_text() ? trimmed(text()) : "";
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value)) {
        expected("a number");
    }
    return value;
}

double Node::number() const {
    const double value = any_number();
    if (std::abs(value) > max_coordinate) expected("a number within the limit of 100,000,000");
    return value;
}

std::int64_t Node::whole_in(std::int64_t low, std::int64_t high) const {
    const double value = any_number();
    if (value != std::floor(value) || value < static_cast<double>(low) ||
        value > static_cast<double>(high)) {
        expected(fmt::format("a whole number from {} to {}", low, high));
    }
    return static_cast<std::int64_t>(value);
}

std::vector<double> Node::numbers(std::size_t least, std::size_t most) const {
    if (!is_array() || size() < least || size() > most) {
        expected(least == most ? fmt::format("a list of {} numbers", least)
                               : fmt::format("a list of {} or {} numbers", least, most));
    }
    std::vector<double> all(most);
    for (std::size_t i = 0; i < size(); ++i) all[i] = (*this)[i].number();
    return all;
}

Vec2 Node::pair() const {
    const std::vector<double> both = numbers(2, 2);
    return {both[0], both[1]};
}

Color Node::color(Color otherwise) const {
    if (!*this || text().empty()) return otherwise;
    const auto parsed = Color::from_hex(text().starts_with('#') ? text() : "#" + text());
    if (!parsed) expected("a colour such as #ff8000");
    return *parsed;
}

std::size_t Node::choice(const std::vector<std::string>& choices) const {
    if (!*this) return 0;
    const auto found = std::ranges::find(choices, text());
    if (found == choices.end()) fail("unknown value " + quote(text()) + suggest(text(), choices));
    return static_cast<std::size_t>(found - choices.begin());
}

std::vector<std::uint32_t> Node::words() const {
    constexpr std::uint32_t largest = ~std::uint32_t{0};
    std::vector<std::uint32_t> all(size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Json& each = (*value_)[i];
        const bool plain = each.is_number_unsigned() && each.get<std::uint64_t>() <= largest;
        all[i] = plain ? each.get<std::uint32_t>()
                       : static_cast<std::uint32_t>((*this)[i].whole_in(0, largest));
    }
    return all;
}

Path Node::file_named() const { return resolve(file(), text()); }

Node parse_json(const Path& file, std::string_view text) {
    try {
        return {file, Json::parse(text, nullptr, true, true)};
    } catch (const Json::exception& error) {
        // "[json.exception.parse_error.101] parse error at line 3, column 1: syntax error ..."
        std::string_view why = error.what();
        why.remove_prefix(why.find("] ") + 2);
        const bool comma = why.ends_with("unexpected '}'; expected string literal") ||
                           why.ends_with("unexpected ']'; expected '[', '{', or a literal");
        throw Error(fmt::format("{}: not valid JSON: {}{}", one_line(file.generic_string()),
                                one_line(why.substr(0, 240)),
                                comma ? ". Is there a comma after the last item?" : ""));
    }
}

void walk_keys(const Path& file, std::string_view text, std::string_view cure,
               const KeyWalker::Visit& visit) {
    KeyWalker walker(file, cure, visit);
    Json::sax_parse(text, &walker, Json::input_format_t::json, true, true);
}

Node read_typed_json(const Path& file, FileSource& files) {
    const std::string text = files.text(file);
    Node root = parse_json(file, text);
    walk_keys(file, text, "remove one");
    if (!root.is_object()) root.fail("must hold one object, in braces");
    return root;
}

} // namespace troupe::formats
