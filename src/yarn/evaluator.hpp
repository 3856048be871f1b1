#pragma once

#include "yarn/binding_table.hpp"

#include <troupe/yarn/runner.hpp>

namespace troupe::yarn {

/// Works out expressions, and the lines and commands that hold them.
class Evaluator {
public:
    /// It adds what it does to `work`, and throws when that passes `max_work`.
    Evaluator(Context& ctx, const Program& program, const BindingTable& bindings, std::size_t& work)
        : ctx_(ctx), program_(program), bindings_(bindings), work_(work) {}

    Datum value(Expression expression);
    bool holds(Condition condition);
    YarnLine line(const Line& source);
    YarnLine option(const Option& source);
    YarnCommand command(const Command& source);
    /// Counts a step that handles that many bytes.
    void count_work(std::size_t bytes = 0);

private:
    void apply(Term term);
    std::vector<TextArgument> arguments_of(const Wording& wording);

    Context& ctx_;
    const Program& program_;
    const BindingTable& bindings_;
    std::size_t& work_;
    std::vector<Datum> stack_;
    bool in_unavailable_option_ = false;
};

} // namespace troupe::yarn
