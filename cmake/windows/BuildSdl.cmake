# cmake -DPREFIX=folder -P BuildSdl.cmake
#
# Installs a static SDL2 for MinGW there, from the source that this machine's distribution offers.
# apt gets folders of its own, so this needs no privileges and changes nothing in the system.
cmake_minimum_required(VERSION 3.25)
file(LOCK ${PREFIX}.lock) # against another export
if(EXISTS ${PREFIX})
    return()
endif()
set(work ${PREFIX}.work)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Those of the machine's apt sources that are the distribution's own, as deb-src lines.
function(write_sources file)
    file(STRINGS /etc/os-release releases REGEX "_CODENAME=")
    list(TRANSFORM releases REPLACE ".*=|\"" "")
    list(APPEND releases stable testing unstable sid)
    list(JOIN releases "|" releases)
    execute_process(COMMAND apt-get indextargets --no-release-info
                            --format "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
                    OUTPUT_VARIABLE lines)
    string(REPLACE "\n" ";" lines "${lines}")
    list(FILTER lines INCLUDE REGEX " (${releases}) (main|universe)$")
    list(REMOVE_DUPLICATES lines)
    if(NOT lines)
        message(FATAL_ERROR "apt has no source here that could offer SDL2")
    endif()
    list(JOIN lines "\n" lines)
    file(WRITE ${file} "${lines}\n")
endfunction()

function(fetch)
    file(REMOVE_RECURSE ${work})
    file(MAKE_DIRECTORY ${work}/lists/partial ${work}/cache/archives/partial)
    write_sources(${work}/sources.list)
    cmake_path(GET CMAKE_CURRENT_LIST_FILE PARENT_PATH here)
    set(apt apt-get -qq -c ${here}/apt.conf -o Dir::Etc::SourceList=${work}/sources.list
            -o Dir::State::Lists=${work}/lists -o Dir::Cache=${work}/cache)
    run(${apt} update)
    run(${apt} source --download-only libsdl2)
    file(GLOB archive ${work}/libsdl2_*.orig.tar.?z)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${work}/unpacked)
    file(GLOB unpacked ${work}/unpacked/*)
    file(RENAME ${unpacked} ${work}/source)
endfunction()

if(NOT EXISTS ${work}/source) # or a build that was interrupted goes on
    message("fetching SDL2's source")
    fetch()
endif()
# Direct3D 9 and 11 and the software renderer are left to show the picture.
set(unused SHARED TEST OPENGL OPENGLES VULKAN HAPTIC POWER SENSOR OFFSCREEN)
list(TRANSFORM unused REPLACE ".+" "-DSDL_\\0=OFF")
run(${CMAKE_COMMAND} -S source -B build -G Ninja --log-level=ERROR -Wno-dev
    --toolchain ${CMAKE_CURRENT_LIST_DIR}/Toolchain.cmake -DCMAKE_BUILD_TYPE=Release
    "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG -DSDL_HAVE_YUV=0 -DSDL_HAVE_RLE=0 -w" -DSDL_STATIC=ON ${unused})
run(${CMAKE_COMMAND} --build build)
run(${CMAKE_COMMAND} --install build --prefix ${work}/installed OUTPUT_QUIET)
file(RENAME ${work}/installed ${PREFIX})
file(REMOVE_RECURSE ${work})
