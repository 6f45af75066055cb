cmake_minimum_required(VERSION 3.25)
project(Cartwright VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Options.cmake)
include(cmake/Runtime.cmake)
include(cmake/Resources.cmake)
include(cmake/Compiler.cmake)
include(cmake/Install.cmake)

option(CARTWRIGHT_TESTS "Build the tests" ON)
if(CARTWRIGHT_TESTS)
  enable_testing()
  include(cmake/Tests.cmake)
endif()

option(CARTWRIGHT_FUZZ "Build the libFuzzer programs, and instrument the libraries for them" OFF)
if(CARTWRIGHT_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
