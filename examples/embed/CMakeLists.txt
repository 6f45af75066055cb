# Builds host.c around a cart that `cartwright emit` has written out:
#
#     cartwright emit game.p8 -o game
#     cmake -S examples/embed -B embed -DCART_DIR=$PWD/game -DCART_NAME=game
#     cmake --build embed && embed/host
cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES C CXX)

set(CART_DIR "" CACHE PATH "The folder that `cartwright emit` wrote")
set(CART_NAME "" CACHE STRING "The cart's file name, without its extension")
if(NOT CART_DIR OR NOT CART_NAME)
  message(FATAL_ERROR "Set CART_DIR and CART_NAME, as the top of this file shows")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(SDL2 REQUIRED)
add_subdirectory(${CART_DIR} cart)

add_executable(host host.c)
set_target_properties(host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(host PRIVATE ${CART_NAME}_cart SDL2::SDL2)
