# Read by find_package(troupe), in an installation or a build folder.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/troupeTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TroupeGame.cmake)
set_property(GLOBAL PROPERTY TROUPE_SDK ${CMAKE_CURRENT_LIST_DIR}/../../../share/troupe/sdk)
