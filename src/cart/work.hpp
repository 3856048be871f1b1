#pragma once

#include "cart/limits.hpp"

#include <troupe/core/error.hpp>

namespace troupe::carts {

/// What the host may still do for a cart in this call. It is paid before the work is done.
class Work {
public:
    void spend(std::int64_t amount) {
        left_ -= amount;
        if (left_ < 0) throw Error("the cart has asked for too much work in one call");
    }

    std::int64_t left() const { return left_; }

private:
    std::int64_t left_ = most::work;
};

} // namespace troupe::carts
