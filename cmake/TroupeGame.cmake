# troupe_add_game(NAME SOURCES file... [ASSETS folder])
#
# Adds a program that links the engine and finds its assets whatever the working directory.
function(troupe_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 GAME "" "ASSETS" "SOURCES")
    add_executable(${name} ${GAME_SOURCES})
    target_link_libraries(${name} PRIVATE troupe::troupe)
    if(GAME_ASSETS)
        cmake_path(ABSOLUTE_PATH GAME_ASSETS NORMALIZE)
        string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" folder "${GAME_ASSETS}")
        target_compile_definitions(${name} PRIVATE "TROUPE_ASSETS=\"${folder}\"")
    endif()
endfunction()
