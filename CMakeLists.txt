cmake_minimum_required(VERSION 3.25)
project(Cartwright VERSION 0.1.0 LANGUAGES C CXX)

option(CARTWRIGHT_LLVM "Build Clang and LLD into the tool; without them it uses $CXX" ON)

include(cmake/Options.cmake)
include(cmake/Libraries.cmake)
include(cmake/Resources.cmake)
if(CARTWRIGHT_LLVM)
  include(cmake/Runtime.cmake)
  include(cmake/WithLlvm.cmake)
else()
  include(cmake/WithoutLlvm.cmake)
endif()

# Parsing headers is most of the time that the compiler and the tests take to build. The runtime is
# always built file by file, so that a cart links only what it uses.
option(CARTWRIGHT_UNITY "Build each library of the compiler, and each test, as one file" ON)
set(CMAKE_UNITY_BUILD ${CARTWRIGHT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include(cmake/Compiler.cmake)
include(cmake/Install.cmake)

option(CARTWRIGHT_TESTS "Build the tests" ${CARTWRIGHT_LLVM})
if(CARTWRIGHT_TESTS AND NOT CARTWRIGHT_LLVM)
  message(FATAL_ERROR "The tests need CARTWRIGHT_LLVM. Without it, run tests/run_carts.py.")
elseif(CARTWRIGHT_TESTS)
  enable_testing()
  include(cmake/Tests.cmake)
endif()

option(CARTWRIGHT_FUZZ "Build the libFuzzer programs, and instrument the libraries for them" OFF)
if(CARTWRIGHT_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
