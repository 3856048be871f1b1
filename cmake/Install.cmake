# The build folder is laid out as an installation is, so that the troupe command and
# find_package(troupe) work the same from both.
include(CMakePackageConfigHelpers)

set(config lib/cmake/troupe)
set(config_files cmake/troupeConfig.cmake cmake/Libraries.cmake cmake/TroupeGame.cmake)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${config})
foreach(file IN LISTS config_files)
    configure_file(${file} ${config}/ COPYONLY)
endforeach()
write_basic_package_version_file(${config}/troupeConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
get_property(modules GLOBAL PROPERTY TROUPE_MODULES)
if(TARGET troupe_command)
    list(APPEND modules troupe_command)
endif()
install(TARGETS ${modules} EXPORT troupe ARCHIVE DESTINATION lib RUNTIME DESTINATION bin)
export(EXPORT troupe NAMESPACE troupe:: FILE ${config}/troupeTargets.cmake)
if(CMAKE_CROSSCOMPILING)
    return()
endif()

install(EXPORT troupe NAMESPACE troupe:: FILE troupeTargets.cmake DESTINATION ${config})
install(FILES ${config_files} ${PROJECT_BINARY_DIR}/${config}/troupeConfigVersion.cmake
        DESTINATION ${config})
install(DIRECTORY include/troupe DESTINATION include)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/troupe)
install(DIRECTORY docs DESTINATION share/doc/troupe)

# The sources go too, since an export to another system compiles the engine.
set(shared_folders cmake include licenses sdk src templates web)
install(DIRECTORY ${shared_folders} DESTINATION share/troupe)
install(FILES CMakeLists.txt LICENSE DESTINATION share/troupe)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/troupe)
foreach(name IN LISTS shared_folders ITEMS CMakeLists.txt LICENSE)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/troupe/${name} SYMBOLIC)
endforeach()

file(STRINGS cmake/debian-packages.txt packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_PACKAGE_CONTACT "The Troupe project")
set(CPACK_PACKAGE_DESCRIPTION "Headers, libraries, templates and the troupe command.")
set(CPACK_STRIP_FILES ON)
include(CPack)
