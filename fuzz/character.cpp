#include "fuzz.hpp"

void troupe::fuzz::try_input(std::string_view bytes) {
    formats::Reading reading = every_fault();
    Stage stage;
    stage.spawn(stage.add_character(
                    formats::read_character(as_file("input.character.json", bytes), reading)),
                {});
    play(stage);
}
