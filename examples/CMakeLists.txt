add_executable(world_only world_only/main.cpp)
target_link_libraries(world_only PRIVATE troupe::world)
if(TROUPE_WORLD_ONLY)
    return()
endif()

troupe_add_game(hello SOURCES hello/main.cpp)
troupe_add_game(platformer SOURCES platformer/main.cpp ASSETS platformer/assets)
add_custom_target(troupe_examples DEPENDS world_only hello platformer)
