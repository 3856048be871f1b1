#pragma once

#include "stage/owner_index.hpp"

#include <troupe/stage/actor.hpp>
#include <troupe/world/world.hpp>

namespace troupe::detail {

/// The functions that `Stage::on` was given, in that order.
class InputHandlers {
public:
    struct Handler {
        ActorId actor;
        std::string action;
        int player = 0;
        void (*pressed)(Actor, Context&) = nullptr;
        void (*released)(Actor, Context&) = nullptr;

        TROUPE_FIELDS(actor, action, player)
    };

    void add(Handler handler) { handlers_.push_back(std::move(handler)); }
    void run(Stage& stage, Context& ctx);

    /// Those whose actors remain.
    std::vector<Handler> listing(const World& world) const;
    std::vector<Handler> of(std::span<const ActorId> actors) const;
    std::size_t heap_bytes() const { return heap_bytes_of(handlers_); }

private:
    std::vector<Handler> handlers_; // those of removed actors go in the next `run`
    OwnerIndex owners_;
};

} // namespace troupe::detail
