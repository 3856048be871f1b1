# cmake -DLICENSES=file -P RuntimeLicenses.cmake
#
# Writes the licences of the libraries that MinGW links into every program.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/Toolchain.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../PackageLicenses.cmake)
foreach(name mingw32 mingwex winpthread gcc stdc++)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.a
                    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND libraries ${library})
endforeach()
write_package_licenses(${LICENSES} ${libraries})
