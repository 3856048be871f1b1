cmake_minimum_required(VERSION 3.25)
project(my_game VERSION 0.1.0 LANGUAGES CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED HINTS "where troupe is")
endif()

troupe_add_game(my_game SOURCES main.cpp ASSETS assets)

enable_testing()
troupe_add_game(my_game_test TEST SOURCES test.cpp ASSETS assets)
