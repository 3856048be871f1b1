# cmake -DPROGRAM=file -DFOLDER=lib -DLICENSES=file -P Bundle.cmake
#
# Copies the shared libraries that a program needs, but for the C library, which is the system's own,
# and writes their licences.
cmake_minimum_required(VERSION 3.25)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
     CONFLICTING_DEPENDENCIES_PREFIX conflicts
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
foreach(name IN LISTS conflicts_FILENAMES) # one library, by two paths
    list(GET conflicts_${name} 0 library)
    list(APPEND libraries ${library})
endforeach()

foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    set(place ${FOLDER}/spare)
    if(name MATCHES "^lib(SDL2|fmt|hwy)" OR NOT library MATCHES "^/(usr/)?lib")
        set(place ${FOLDER})
    endif()
    file(MAKE_DIRECTORY ${place})
    file(COPY_FILE ${library} ${place}/${name})
    # A search path of its own would stop it from using the program's.
    file(RPATH_REMOVE FILE ${place}/${name})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/PackageLicenses.cmake)
list(FILTER libraries EXCLUDE REGEX "/lib(fmt|hwy)\\.so") # every export has these, from licenses/
write_package_licenses(${LICENSES} ${libraries})
