#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A member of an object that calls the game's code, which may turn on that object. It knows
/// whether such a call is under way, and tells the call if the object is destroyed.
class CallGuard {
public:
    /// Lives on the stack for the length of one call. Calls may nest.
    class Call {
    public:
        explicit Call(CallGuard& guard)
            : guard_(&guard), outer_(std::exchange(guard.innermost_, this)) {}
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call() {
            if (guard_ != nullptr) guard_->innermost_ = outer_;
        }

        bool owner_destroyed() const { return guard_ == nullptr; }

    private:
        friend class CallGuard;

        CallGuard* guard_;
        Call* outer_;
        std::vector<std::shared_ptr<void>> kept_;
    };

    CallGuard() = default;
    CallGuard(const CallGuard&) = delete;
    CallGuard& operator=(const CallGuard&) = delete;
    ~CallGuard() {
        for (Call* call = innermost_; call != nullptr; call = call->outer_) call->guard_ = nullptr;
    }

    bool busy() const { return innermost_ != nullptr; }

    /// For the owner's destructor: these live on until the calls that may use them have ended.
    template <class... Parts>
    void keep_alive(Parts&... parts) {
        if (!busy()) return;
        Call* outermost = innermost_;
        while (outermost->outer_ != nullptr) outermost = outermost->outer_;
        (outermost->kept_.push_back(std::make_shared<Parts>(std::move(parts))), ...);
    }

private:
    Call* innermost_ = nullptr;
};

} // namespace troupe::detail
