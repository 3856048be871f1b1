#include "formats/control_settings.hpp"

#include <array>

namespace troupe::formats {
namespace {

/// The keys of a type's settings are the names of its fields.
struct SettingsReader {
    Findings& findings;

    template <class Settings>
    void read_fields(const Node& source, Settings& settings, std::vector<std::string> keys = {}) {
        std::size_t next = keys.size();
        keys.emplace_back();
        for (const char letter : std::string_view(detail::FieldAccess::names<Settings>())) {
            if (letter == ',') keys.emplace_back();
            if (letter != ',' && letter != ' ') keys.back() += letter;
        }
        source.allow_keys(keys, findings);
        visit_fields(settings, [&](auto&... fields) { (read(source[keys[next++]], fields), ...); });
    }

    static void read(const Node& source, bool& value) { value = source.flag(value); }
    static void read(const Node& source, int& value) { value = source.whole(value); }
    static void read(const Node& source, double& value) { value = source.number(value); }
    template <class Move>
    void read(const Node& source, std::optional<Move>& move) {
        if (!source) return;
        if (source.is_object()) return read_fields(source, move.emplace());
        if (!source.is_flag()) source.fail("must be true, false, or its settings in braces");
        if (source.flag(false)) move.emplace();
    }
};

} // namespace

Control read_control(const Node& source, Findings& findings) {
    if (!source) return {};
    const Node type = source.is_text() ? source : source["type"];
    if (!type) source.fail(R"(give its "type": "platformer", "top_down" or "grid_walker")");
    const std::array<Control, 3> kinds{TopDown{}, Platformer{}, GridWalker{}};
    Control control = kinds.at(type.choice({"top_down", "platformer", "grid_walker"}));
    if (source.is_text()) return control;
    const auto read = [&]<class Settings>(Settings& settings) {
        if constexpr (HasFields<Settings>)
            SettingsReader{findings}.read_fields(source, settings, {"type"});
    };
    std::visit(read, control);
    return control;
}

} // namespace troupe::formats
