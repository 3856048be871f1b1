cmake_minimum_required(VERSION 3.25)
project(dungeon CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED)
endif()

troupe_add_game(dungeon ASSETS assets
                SOURCES main.cpp settings.cpp quest.cpp fight.cpp things.cpp talk.cpp items.cpp
                        hud.cpp screens.cpp slots.cpp)
