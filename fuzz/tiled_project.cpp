#include "fuzz.hpp"

#include "pipeline/check.hpp"

// The map beside it uses the classes and enums that the seed names.
void troupe::fuzz::try_input(std::string_view bytes) {
    const std::filesystem::path project = as_file("input.tiled-project", bytes);
    formats::check_assets(project);
    play_levels(project.parent_path() / "classes.tmj");
}
