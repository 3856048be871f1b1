cmake_minimum_required(VERSION 3.25)
project(cart CXX)
if(NOT TARGET troupe::troupe)
    find_package(troupe REQUIRED)
endif()

troupe_add_cart(cart ID "cart" SOURCES main.cpp ASSETS assets)
