cmake_minimum_required(VERSION 3.25)
project(horde CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED)
endif()

troupe_add_game(horde SOURCES main.cpp arena.cpp screens.cpp ASSETS assets)
