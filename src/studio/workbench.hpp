#pragma once

#include "app/app.hpp"

namespace troupe::detail {

/// The tools of a game in development: the overlay, rewinding, reloading and `--gif`.
std::unique_ptr<Tools> open_workbench(App& app);

/// Reads editors' files from the game's assets folder.
std::shared_ptr<Assets> open_assets(const Settings& settings);

} // namespace troupe::detail
