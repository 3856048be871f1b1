# troupe_add_game(NAME SOURCES file... [ASSETS folder] [TEST])
#
# Adds a program that links the engine and finds its assets whatever the working directory. With
# TEST it is a test, which CTest runs and `troupe run` and `troupe export` leave out.
function(troupe_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 GAME "TEST" "ASSETS" "SOURCES")
    if(GAME_UNPARSED_ARGUMENTS OR NOT GAME_SOURCES)
        message(FATAL_ERROR "write troupe_add_game(${name} SOURCES file... [ASSETS folder] [TEST])")
    endif()
    if(GAME_ASSETS)
        cmake_path(ABSOLUTE_PATH GAME_ASSETS NORMALIZE)
    endif()
    add_executable(${name} ${GAME_SOURCES})

    if(TROUPE_SHIP AND NOT GAME_TEST)
        _troupe_ship(${name})
    else()
        target_link_libraries(${name} PRIVATE troupe::troupe)
        _troupe_find_assets(${name} "${GAME_ASSETS}")
    endif()
    if(TROUPE_PRECOMPILE)
        target_precompile_headers(${name} PRIVATE <troupe/troupe.hpp>)
    endif()

    if(GAME_TEST)
        add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    else()
        _troupe_announce(${name} "$<TARGET_FILE:${name}>" "${GAME_ASSETS}" game)
    endif()
endfunction()

# troupe_add_cart(NAME [ID id] SOURCES file... [ASSETS folder])
#
# Makes NAME.wasm from freestanding C++, with clang and lld whatever the project's own compiler is.
# The id names its saves.
function(troupe_add_cart name)
    cmake_parse_arguments(PARSE_ARGV 1 CART "" "ASSETS;ID" "SOURCES")
    find_program(TROUPE_CLANG NAMES clang++-19 clang++)
    if(NOT TROUPE_CLANG)
        message(FATAL_ERROR "a cart needs clang and lld; on Debian: apt install clang-19 lld-19")
    endif()
    get_property(sdk GLOBAL PROPERTY TROUPE_SDK)
    if(CART_ASSETS)
        cmake_path(ABSOLUTE_PATH CART_ASSETS NORMALIZE)
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR})
    if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
        set(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    endif()
    set(code ${CMAKE_CURRENT_BINARY_DIR}/${name}.code.wasm)
    # Through a file, since an id may hold anything that a command line would mangle.
    set(id ${CMAKE_CURRENT_BINARY_DIR}/${name}.id)
    file(WRITE ${id} "${CART_ID}")
    # Always built, which takes a moment, so that no header or deleted asset is ever missed.
    add_custom_target(${name} ALL
        COMMAND ${TROUPE_CLANG} --target=wasm32 -std=c++20 -O2 -Wall -Wextra -Wno-missing-field-initializers
                -ffreestanding -nostdlib -fno-exceptions -fno-rtti -mbulk-memory -mnontrapping-fptoint
                -Wl,--no-entry,--strip-all,--stack-first -I ${sdk} ${CART_SOURCES} -o ${code}
        COMMAND troupe::command embed ${code} ${CART_ASSETS} --id-file ${id} -o ${folder}/${name}.wasm
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        VERBATIM)
    _troupe_announce(${name} ${folder}/${name}.wasm "${CART_ASSETS}" cart)
endfunction()

# Through a header, since a folder's name may hold anything that a command line would mangle.
function(_troupe_find_assets name folder)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/troupe-${name}/troupe_assets.hpp)
    string(HEX "${folder}" bytes)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    file(CONFIGURE OUTPUT ${header} CONTENT "#define TROUPE_ASSETS \"${bytes}\"\n" @ONLY)
    target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/troupe-${name})
endfunction()

function(_troupe_ship name)
    if(EMSCRIPTEN)
        target_link_libraries(${name} PRIVATE troupe::troupe)
        # Above -O2, Emscripten would rename the functions that the page calls.
        target_link_options(${name} PRIVATE -O2 -sMODULARIZE -sEXPORT_NAME=startRuntime
                            -sENVIRONMENT=web -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                            -sEXPORTED_RUNTIME_METHODS=FS,callMain)
        return()
    endif()
    if(WIN32)
        # `troupe export` has written the icon and the names there. windres hands paths to a shell,
        # so it is given none.
        set(folder ${CMAKE_BINARY_DIR}/troupe-resources)
        add_custom_command(OUTPUT ${folder}/${name}.obj DEPENDS ${folder}/game.rc
                           COMMAND ${CMAKE_RC_COMPILER} -O coff game.rc ${name}.obj
                           WORKING_DIRECTORY ${folder} VERBATIM)
        target_sources(${name} PRIVATE ${folder}/${name}.obj)
        target_link_libraries(${name} PRIVATE troupe::troupe)
        # No console, and as much stack as on Linux.
        target_link_options(${name} PRIVATE -mwindows LINKER:--stack,8388608 -s)
        return()
    endif()
    target_link_libraries(${name} PRIVATE troupe::shipped)
    # The player's own graphics and sound libraries match their drivers, so those come before the
    # copies in lib/spare. Only the older kind of search path is passed on to other libraries.
    set(search $ORIGIN/lib /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib64 /usr/lib $ORIGIN/lib/spare)
    set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${search}")
    target_link_options(${name} PRIVATE LINKER:--disable-new-dtags -s)
endfunction()

# Tells `troupe run` and `troupe export` what there is to build.
function(_troupe_announce name program assets kind)
    string(REPLACE ">" "$<ANGLE-R>" assets "${assets}")
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/troupe-games/${name}
         CONTENT "${kind}\n${program}\n${assets}\n${PROJECT_VERSION}\n")
endfunction()
