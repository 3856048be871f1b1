# troupe_module(NAME [HOT] [AS public_name] [WITHOUT subfolder...] [USES module...] [PRIVATE library...])
# makes a library of one folder. Only those with a frame's inner loops repay the wait for -O3.
function(troupe_module name)
    cmake_parse_arguments(PARSE_ARGV 1 MODULE "HOT" "AS" "WITHOUT;USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
    foreach(folder IN LISTS MODULE_WITHOUT)
        list(FILTER sources EXCLUDE REGEX "^${name}/${folder}/")
    endforeach()
    add_library(troupe_${name} STATIC ${sources})
    list(TRANSFORM MODULE_USES PREPEND troupe_)
    target_link_libraries(troupe_${name} PUBLIC ${MODULE_USES} PRIVATE ${MODULE_PRIVATE})
    target_include_directories(troupe_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    if(NOT MODULE_HOT AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
        target_compile_options(troupe_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    endif()
    if(NOT (MODULE_HOT AND CMAKE_BUILD_TYPE STREQUAL "Play"))
        troupe_precompile(troupe_${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY TROUPE_MODULES troupe_${name})
    if(MODULE_AS)
        add_library(troupe::${MODULE_AS} ALIAS troupe_${name})
        set_target_properties(troupe_${name} PROPERTIES EXPORT_NAME ${MODULE_AS})
    endif()
endfunction()

troupe_module(core)
target_include_directories(troupe_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:include>)
target_compile_features(troupe_core PUBLIC cxx_std_20)
target_compile_options(troupe_core PUBLIC ${TROUPE_CODE_OPTIONS})
if(EMSCRIPTEN)
    target_link_options(troupe_core PUBLIC -fwasm-exceptions)
endif()

troupe_module(loop USES core)
troupe_module(world HOT AS world USES core loop)
if(TROUPE_WORLD_ONLY)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Libraries.cmake)

troupe_module(text USES core)
target_link_libraries(troupe_text PUBLIC fmt::fmt)
troupe_module(gfx HOT USES text PRIVATE hwy::hwy)
troupe_module(input USES text)
troupe_module(audio HOT USES core)
troupe_module(content USES world gfx audio)
troupe_module(context USES content input)
troupe_module(stage HOT USES context)
troupe_module(ui USES context)
troupe_module(yarn USES stage ui)
target_include_directories(troupe_gfx SYSTEM PRIVATE ${TROUPE_STB_DIR})
target_include_directories(troupe_audio SYSTEM PRIVATE ${TROUPE_STB_DIR})
# g++ joins an x and a y by storing each and loading both, which stalls, and adds a quarter to the time
# of a small picture. It ignores the option in a file with precompiled headers.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(troupe_gfx PRIVATE -fno-tree-slp-vectorize)
    set_target_properties(troupe_gfx PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
# Apart from their modules, so that they compile side by side, and are linked only if they are used.
set_source_files_properties(gfx/kernels.cpp gfx/stb.cpp audio/vorbis.cpp gfx/light_kernels.cpp
                            gfx/effect_kernels.cpp gfx/sampling_kernels.cpp gfx/window_kernels.cpp
                            gfx/effects.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
    troupe_module(platform WITHOUT desktop USES gfx input)
    target_link_options(troupe_platform INTERFACE
                        $<BUILD_INTERFACE:--js-library=${PROJECT_SOURCE_DIR}/web/library.js>)
elseif(WIN32 AND TARGET SDL2::SDL2-static)
    troupe_module(platform WITHOUT web desktop/posix USES gfx input PRIVATE SDL2::SDL2-static uuid)
    # See utf8_paths.cpp.
    target_link_options(troupe_platform INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
elseif(CMAKE_CROSSCOMPILING)
    return()
else()
    troupe_module(platform WITHOUT web desktop/windows USES gfx input
                  PRIVATE SDL2::SDL2 Threads::Threads)
endif()
if(EMSCRIPTEN)
    troupe_module(net WITHOUT desktop USES loop text platform)
else()
    troupe_module(net WITHOUT web USES loop text platform PRIVATE Boost::headers)
    if(WIN32)
        target_link_libraries(troupe_net PRIVATE ws2_32 mswsock)
    endif()
    # Apart, so that Beast compiles beside the rest, and no other file sees the system's macros.
    set_source_files_properties(net/desktop/server.cpp net/desktop/udp_port.cpp
                                net/desktop/udp_socket.cpp net/desktop/own_addresses.cpp
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    # Every game has it, and its time goes to the system's calls, so it is built small.
    if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
        set_source_files_properties(net/desktop/server.cpp PROPERTIES COMPILE_OPTIONS -Os
                                                                      SKIP_PRECOMPILE_HEADERS ON)
    endif()
endif()
troupe_module(app USES stage ui yarn platform net PRIVATE CLI11::CLI11)
target_compile_definitions(troupe_app PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
if(CMAKE_CROSSCOMPILING)
    troupe_module(ship AS troupe USES app)
    return()
endif()
troupe_module(ship AS shipped USES app)

troupe_module(formats USES content PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
                                           zstd::libzstd_shared ${TROUPE_PCRE2} ${TROUPE_SNDFILE})
troupe_module(studio AS troupe USES app formats PRIVATE ${TROUPE_CGIF})
troupe_module(pipeline USES formats yarn)

# For the command, the tests and the benchmarks, which also use private headers.
add_library(troupe_internal INTERFACE)
target_include_directories(troupe_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(troupe_internal INTERFACE troupe_pipeline troupe::troupe
                                                nlohmann_json::nlohmann_json)

if(TROUPE_CARTS)
    find_library(TROUPE_WABT wabt REQUIRED)
    file(GLOB sources CONFIGURE_DEPENDS cart/*.cpp)
    list(FILTER sources EXCLUDE REGEX "wabt_runtime.cpp$")
    # wabt's headers do not compile as C++20.
    add_library(troupe_wabt STATIC cart/wabt_runtime.cpp)
    set_target_properties(troupe_wabt PROPERTIES CXX_STANDARD 17)
    target_include_directories(troupe_wabt PRIVATE . ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(troupe_wabt PRIVATE ${TROUPE_WABT} $<LINK_ONLY:troupe_core>)
    add_library(troupe_cart STATIC ${sources})
    troupe_precompile(troupe_cart)
    target_include_directories(troupe_cart PUBLIC ${PROJECT_SOURCE_DIR}/sdk)
    # A record is a C struct, whose fields can have no defaults.
    target_compile_options(troupe_cart INTERFACE -Wno-missing-field-initializers)
    target_compile_definitions(troupe_cart INTERFACE TROUPE_CARTS)
    target_link_libraries(troupe_cart PUBLIC troupe_internal PRIVATE troupe_wabt)
endif()
