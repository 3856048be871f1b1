#pragma once

#include "net/link.hpp"
#include "net/seat_token.hpp"
#include "platform/folders.hpp"
#include "platform/signals.hpp"

#include <troupe/loop/clock.hpp>
#include <troupe/platform/platform.hpp>

namespace troupe::detail {

/// What an app takes from the machine. A simulation gives its own.
struct Surroundings {
    /// Null for the machine's.
    Clock* clock = nullptr;
    std::function<decltype(net::open_link)> open_link = net::open_link;
    std::function<decltype(net::seat_token)> seat_token = net::seat_token;

    // A headless run uses none of these.
    std::function<decltype(troupe::open_window)> open_window = troupe::open_window;
    std::function<decltype(detail::data_folder)> data_folder = detail::data_folder;
    std::function<decltype(detail::catch_quit_signals)> catch_quit_signals =
        detail::catch_quit_signals;
};

} // namespace troupe::detail
