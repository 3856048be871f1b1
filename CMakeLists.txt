cmake_minimum_required(VERSION 3.25)
project(troupe VERSION 0.1.0 LANGUAGES CXX)

option(TROUPE_WORLD_ONLY "Build only troupe::world, which needs no other library" OFF)
option(TROUPE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_TESTS "Build the tests" OFF)
option(TROUPE_BENCH "Build the benchmarks" OFF)
option(TROUPE_FUZZ "Build the fuzz targets, with clang" OFF)
option(TROUPE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_CXX_EXTENSIONS OFF)
    set(CMAKE_CXX_STANDARD 20)
endif()

include(cmake/TroupeGame.cmake)

# For the project's own targets. A game's warnings are its own business.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                        $<$<BOOL:${TROUPE_WERROR}>:-Werror>)
endif()
# g++ 12 sees an overlap in "text" + std::string that is not there (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)
endif()
# clang 19 blames the caller for a deprecated call inside libstdc++ 12's stable_sort.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(-Wno-deprecated-declarations)
endif()

add_subdirectory(src)
if(TROUPE_EXAMPLES)
    add_subdirectory(examples)
endif()
if(TROUPE_WORLD_ONLY)
    return()
endif()

add_subdirectory(tools)
if(TROUPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TROUPE_BENCH)
    add_subdirectory(bench)
endif()
if(TROUPE_FUZZ)
    add_subdirectory(fuzz)
endif()
