cmake_minimum_required(VERSION 3.25)
project(platformer CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED)
endif()

troupe_add_game(platformer SOURCES main.cpp level.cpp cast.cpp king.cpp screens.cpp ASSETS assets)
