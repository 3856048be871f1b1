cmake_minimum_required(VERSION 3.25)
project(dungeon CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED)
endif()

troupe_add_game(dungeon SOURCES main.cpp quest.cpp fight.cpp things.cpp screens.cpp ASSETS assets)
