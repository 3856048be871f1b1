cmake_minimum_required(VERSION 3.25)
project(my_game CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED HINTS "where troupe is")
endif()

troupe_add_cart(my_game ID "my_game" SOURCES main.cpp ASSETS assets)

enable_testing()
add_test(NAME my_game_test COMMAND troupe::command cart my_game.wasm --headless --sync-test --input ${CMAKE_CURRENT_SOURCE_DIR}/test.txt)
set_tests_properties(my_game_test PROPERTIES PASS_REGULAR_EXPRESSION "coins 2" FAIL_REGULAR_EXPRESSION "troupe:")
