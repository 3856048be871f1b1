# troupe_module(NAME [USES module...] [PRIVATE library...]) makes a library of one folder.
function(troupe_module name)
    cmake_parse_arguments(PARSE_ARGV 1 MODULE "" "" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(troupe_${name} STATIC ${sources})
    list(TRANSFORM MODULE_USES PREPEND troupe_)
    target_link_libraries(troupe_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_PRIVATE})
    target_include_directories(troupe_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

troupe_module(core)
target_include_directories(troupe_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(troupe_core PUBLIC cxx_std_20)
# A fused multiply-add rounds once where two operations round twice, and only some processors have
# one. Games must be built without it too, or their replays would not carry between machines.
target_compile_options(troupe_core PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

troupe_module(loop USES core)
troupe_module(world USES core loop)
add_library(troupe::world ALIAS troupe_world)
if(TROUPE_WORLD_ONLY)
    return()
endif()

find_package(fmt REQUIRED GLOBAL)
find_package(hwy REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)
find_package(SDL2 REQUIRED GLOBAL)
find_package(CLI11 REQUIRED GLOBAL)
find_path(TROUPE_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

troupe_module(gfx USES core PRIVATE hwy::hwy)
target_link_libraries(troupe_gfx PUBLIC fmt::fmt)
target_include_directories(troupe_gfx SYSTEM PRIVATE ${TROUPE_STB_DIR})
troupe_module(input USES core)
troupe_module(content USES world gfx)
troupe_module(formats USES content
              PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
troupe_module(stage USES content input)
troupe_module(platform USES gfx input PRIVATE SDL2::SDL2)
troupe_module(app USES formats stage platform PRIVATE CLI11::CLI11)
add_library(troupe::troupe ALIAS troupe_app)

# For the command, the tests and the benchmarks, which also use private headers.
add_library(troupe_internal INTERFACE)
target_include_directories(troupe_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(troupe_internal INTERFACE troupe::troupe nlohmann_json::nlohmann_json)
