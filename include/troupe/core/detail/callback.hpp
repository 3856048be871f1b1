#pragma once

#include <utility>

namespace troupe::detail {

/// A callback parameter that owns nothing, and so never allocates.
template <class... Arguments>
class Callback {
public:
    template <class Function>
    Callback(const Function& function) // NOLINT(*-explicit-*): a lambda converts to it
        : function_(&function), call_([](const void* self, Arguments... arguments) {
              (*static_cast<const Function*>(self))(std::forward<Arguments>(arguments)...);
          }) {}

    void operator()(Arguments... arguments) const {
        call_(function_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* function_;
    void (*call_)(const void*, Arguments...);
};

} // namespace troupe::detail
