cmake_minimum_required(VERSION 3.25)
project(Cartwright VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Options.cmake)

function(cartwright_runtime_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
endfunction()

cartwright_runtime_library(cartwright_lua runtime/lua)
