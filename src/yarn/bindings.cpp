#include "yarn/binding_table.hpp"

#include "core/errors.hpp"
#include "yarn/built_ins.hpp"
#include "yarn/datum.hpp"
#include "yarn/slips.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe {
namespace yarn {
namespace {

std::optional<std::string> meant_built_in(std::string_view name) {
    std::vector<std::string> names;
    for (const BuiltIn& function : built_ins()) names.emplace_back(function.name);
    return near_miss(name, names);
}

const Binding& binding_named(const BindingTable::ByName& bindings, const std::string& name,
                             const char* noun, std::size_t arguments,
                             std::optional<std::string> (*meant_of_yarns)(std::string_view)) {
    const auto found = bindings.find(name);
    if (found == bindings.end()) {
        std::vector<std::string> names;
        for (const auto& [each, binding] : bindings) names.push_back(each);
        std::string cure = fmt::format("add it with YarnBindings::{}", noun);
        if (const auto near = near_miss(name, names)) {
            cure = fmt::format("did you mean {}?", quote(*near));
        } else if (const auto own = meant_of_yarns(name)) {
            cure = fmt::format("did you mean {}? If not, {}", quote(*own), cure);
        }
        throw Error(fmt::format("the game has no {} {}; {}", noun, quote(name), cure));
    }
    const std::size_t wanted = found->second.parameters.size();
    if (arguments != wanted) {
        throw Error(fmt::format("the game's {} takes {}, not {}", quote(name),
                                arguments_text(wanted), arguments));
    }
    return found->second;
}

/// What is not of that type stays text, for the call to refuse.
PlainValue argument_from(const std::string& word, Type type) {
    if (const auto flag = type == Type::boolean ? read_boolean(word) : std::nullopt) return *flag;
    if (const auto number = type == Type::number ? read_number(word) : std::nullopt)
        return plain_value_of(*number);
    return word;
}

void check_arguments(const Binding& binding, std::span<const PlainValue> values) {
    const auto is_whole = [](const PlainValue& value) {
        return std::holds_alternative<std::int64_t>(value.held());
    };
    for (std::size_t i = 0; i < values.size(); ++i) {
        const PlainValue& sample = binding.parameters[i];
        const Type wanted = type_of(datum_of(sample));
        if (is_whole(sample) ? is_whole(values[i]) : type_of(datum_of(values[i])) == wanted)
            continue;
        throw Error(fmt::format("argument {} must be {}, not {}", i + 1,
                                is_whole(sample) ? "a whole number" : noun_for(wanted),
                                values[i].to_text()));
    }
}

} // namespace

Datum BindingTable::call(Context& ctx, const Function& function,
                         std::span<const Datum> arguments) const {
    const Binding& binding =
        binding_named(functions, function.name, "function", arguments.size(), meant_built_in);
    std::vector<PlainValue> values;
    values.reserve(arguments.size());
    for (const Datum& argument : arguments) values.push_back(plain_value_of(argument));
    return at_place(function.name, [&] {
        check_arguments(binding, values);
        Datum result = datum_of(binding.call(binding.function, ctx, values).value);
        if (function.result != Type::any && function.result != type_of(result)) {
            throw Error(fmt::format("the game gives {}, but the script needs {}",
                                    noun_for(type_of(result)), noun_for(function.result)));
        }
        return result;
    });
}

Sequence BindingTable::call(Context& ctx, const YarnCommand& command) const {
    const std::string& name = command.words.front();
    if (other_commands != nullptr && !commands.contains(name)) {
        other_commands(ctx, command);
        return {};
    }
    const Binding& binding =
        binding_named(commands, name, "command", command.words.size() - 1, meant_keyword);
    std::vector<PlainValue> values;
    values.reserve(binding.parameters.size());
    for (const PlainValue& sample : binding.parameters)
        values.push_back(
            argument_from(command.words[values.size() + 1], type_of(datum_of(sample))));
    return at_place(name, [&] {
        check_arguments(binding, values);
        return binding.call(binding.function, ctx, values).sequence;
    });
}

} // namespace yarn

const yarn::BindingTable& YarnBindings::table() const {
    static const yarn::BindingTable empty;
    return table_ ? *table_ : empty;
}

yarn::BindingTable& YarnBindings::edit() {
    const auto own = std::make_shared<yarn::BindingTable>(table());
    table_ = own;
    return *own;
}

YarnBindings& YarnBindings::add_function(const std::string& name, yarn::Binding binding) {
    if (yarn::find_built_in(name) != yarn::none)
        throw Error("YarnBindings::function: " + quote(name) +
                    " is Yarn's own; choose another name");
    edit().functions[name] = std::move(binding);
    return *this;
}

YarnBindings& YarnBindings::add_command(const std::string& name, yarn::Binding binding) {
    edit().commands[name] = std::move(binding);
    return *this;
}

YarnBindings& YarnBindings::other_commands(void (*handle)(Context&, const YarnCommand&)) {
    edit().other_commands = handle;
    return *this;
}

YarnBindings& YarnBindings::stage(Stage& (*find)(Context&)) {
    edit().stage = find;
    return *this;
}

} // namespace troupe
