file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe_command ${sources})
set_target_properties(troupe_command PROPERTIES OUTPUT_NAME troupe)
target_include_directories(troupe_command PRIVATE .)
target_link_libraries(troupe_command PRIVATE troupe_internal CLI11::CLI11)
troupe_precompile(troupe_command)
add_dependencies(troupe_command troupe_ship) # which `troupe export` links games with

add_executable(troupe::command ALIAS troupe_command)
set_target_properties(troupe_command PROPERTIES EXPORT_NAME command)
if(TROUPE_CARTS)
    target_link_libraries(troupe_command PRIVATE troupe_cart)
endif()
