# Builds the firmware around a cart that `cartwright emit` has written out:
#
#     cartwright emit game.p8 -o game
#     cmake -S examples/firmware -B firmware --toolchain qemu/toolchain.cmake \
#           -DCART_DIR=$PWD/game -DCART_NAME=game
#     cmake --build firmware
#     qemu-system-arm -M mps2-an500 -nographic -semihosting -kernel firmware/firmware
#
# A port keeps main.c, and has its own files in place of those in qemu/.
cmake_minimum_required(VERSION 3.21)
project(firmware LANGUAGES C CXX)

set(CART_DIR "" CACHE PATH "The folder that `cartwright emit` wrote")
set(CART_NAME "" CACHE STRING "The cart's file name, without its extension")
set(RAM_KIB 520 CACHE STRING "All the RAM that the firmware may use")
if(NOT CART_DIR OR NOT CART_NAME)
  message(FATAL_ERROR "Set CART_DIR and CART_NAME, as the top of this file shows")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_subdirectory(${CART_DIR} cart)

add_executable(firmware main.c qemu/board.c qemu/mps2.c)
target_link_libraries(firmware PRIVATE ${CART_NAME}_cart)
target_link_options(firmware PRIVATE -nostartfiles LINKER:--gc-sections
                    LINKER:--defsym=ram_kib=${RAM_KIB} "-T${CMAKE_CURRENT_SOURCE_DIR}/qemu/mps2.ld")
