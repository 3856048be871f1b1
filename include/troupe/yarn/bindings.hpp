#pragma once

#include <troupe/stage/sequence.hpp>

#include <span>

namespace troupe {

/// A command that the game gets whole: `<<give "old key" {$count}>>`.
struct YarnCommand {
    /// With its expressions filled in.
    std::string text;
    /// Its name and then its arguments. Quotes keep words together, and so does an expression.
    std::vector<std::string> words;
};

namespace yarn {

struct BindingTable;

/// One of the game's functions or commands, with its types put aside.
struct Binding {
    struct Result {
        PlainValue value{};
        Sequence sequence{};
    };

    /// A value of each parameter's type.
    std::vector<PlainValue> parameters;
    Result (*call)(void (*function)(), Context&, std::span<const PlainValue>) = nullptr;
    void (*function)() = nullptr;
};

template <class T>
using Argument = std::conditional_t<std::is_convertible_v<T, std::string_view>, std::string,
                                    std::remove_cvref_t<T>>;

template <class Returned, class... Parameters>
Binding bind(Returned (*function)(Context&, Parameters...)) {
    const auto call = [](void (*erased)(), Context& ctx, std::span<const PlainValue> values) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) -> Binding::Result {
            const auto typed = reinterpret_cast<Returned (*)(Context&, Parameters...)>(erased);
            if constexpr (std::is_void_v<Returned>) {
                typed(ctx, values[I].template as<Argument<Parameters>>()...);
                return {};
            } else if constexpr (std::is_same_v<Returned, Sequence>) {
                return {.sequence = typed(ctx, values[I].template as<Argument<Parameters>>()...)};
            } else {
                return {.value = typed(ctx, values[I].template as<Argument<Parameters>>()...)};
            }
        }(std::index_sequence_for<Parameters...>());
    };
    return {{PlainValue(Argument<Parameters>())...}, call, reinterpret_cast<void (*)()>(function)};
}

template <class Returned, class... Parameters>
Returned returned_by(Returned (*)(Context&, Parameters...));
template <class Game>
Game owner_of(Stage Game::*);

} // namespace yarn

/// What a script can ask of the game. Each is a plain function, or a lambda that captures nothing.
/// It takes a `Context&`, through which it reaches the game as a hook does, and then any numbers,
/// `bool`s and strings. Copies are cheap.
///
///     YarnBindings()
///         .function("has", [](Context& ctx, const std::string& item) { return ...; })
///         .command("heal", [](Context& ctx, int hearts) { ctx.game<Level>().health += hearts; })
class YarnBindings {
public:
    /// For `{has("key")}`. It gives a number, a `bool` or a string. Refuses a built-in's name.
    template <class Function>
    YarnBindings& function(const std::string& name, Function plain) {
        static_assert(std::is_convertible_v<decltype(yarn::returned_by(+plain)), PlainValue>,
                      "a Yarn function gives a number, a bool or a string");
        return add_function(name, yarn::bind(+plain));
    }
    /// For `<<heal 3>>`. If it gives a `Sequence`, that is started on the `stage`, and the dialogue
    /// waits until it has ended.
    template <class Function>
    YarnBindings& command(const std::string& name, Function plain) {
        using Returned = decltype(yarn::returned_by(+plain));
        static_assert(std::is_void_v<Returned> || std::is_same_v<Returned, Sequence>,
                      "a Yarn command gives nothing, or a Sequence to wait for");
        return add_command(name, yarn::bind(+plain));
    }
    /// Gets each command that has no function of its own. Without it, those are refused.
    YarnBindings& other_commands(void (*handle)(Context&, const YarnCommand&));

    /// Where commands' sequences run: `.stage<&Level::stage>()`.
    template <auto Member>
    YarnBindings& stage() {
        using Game = decltype(yarn::owner_of(Member));
        return stage([](Context& ctx) -> Stage& { return ctx.game<Game>().*Member; });
    }
    YarnBindings& stage(Stage& (*find)(Context&));

    /// For the runner.
    const yarn::BindingTable& table() const;

private:
    YarnBindings& add_function(const std::string& name, yarn::Binding binding);
    YarnBindings& add_command(const std::string& name, yarn::Binding binding);
    yarn::BindingTable& edit();

    std::shared_ptr<const yarn::BindingTable> table_;

    TROUPE_FIELDS(table_)
};

} // namespace troupe
