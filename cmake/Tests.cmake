# tests/unit/AREA/ becomes AREA_test, linked with the library cartwright_AREA. An area that is not
# named after a library tests part of the runtime.
find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} tests/unit/*.cpp)
foreach(source ${unit_sources})
  string(REGEX REPLACE "^tests/unit/([^/]+)/.*" "\\1" area ${source})
  if(NOT TARGET ${area}_test)
    set(library cartwright_${area})
    if(NOT TARGET ${library})
      set(library cartwright_replay)
    endif()
    add_executable(${area}_test)
    # Unoptimised, the test frameworks' templates compile in a third of the time.
    target_compile_options(${area}_test PRIVATE -O0)
    target_compile_definitions(${area}_test PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${area}_test PRIVATE ${library} GTest::gmock_main ${RAPIDCHECK_LIBRARY})
    add_test(NAME ${area} COMMAND ${area}_test)
    set_tests_properties(${area} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
  target_sources(${area}_test PRIVATE ${source})
endforeach()

target_link_libraries(toolchain_test PRIVATE llvm_libraries)
target_compile_options(toolchain_test PRIVATE -fno-sanitize=address)

# The tests of the C API play a cart. Its C++ is not optimised, as in a host's debug build.
set(embedded_cart ${PROJECT_SOURCE_DIR}/tests/unit/embedding/cart.lua)
add_custom_command(OUTPUT embedded_cart.cpp DEPENDS cartwright ${embedded_cart} VERBATIM
                   COMMAND cartwright emit ${embedded_cart} -o embedded_cart.cpp
                   COMMAND ${CMAKE_COMMAND} -E touch embedded_cart.cpp)
target_sources(embedding_test PRIVATE embedded_cart.cpp)
set_source_files_properties(embedded_cart.cpp PROPERTIES COMPILE_OPTIONS -w
                            SKIP_UNITY_BUILD_INCLUSION ON)

# The same tests of drawing and sound, on the paths for machines without vectors. Its objects come
# before the library, and so stand in for the library's own.
file(GLOB vector_sources CONFIGURE_DEPENDS runtime/machine/audio/*.cpp runtime/machine/display.cpp
     runtime/machine/graphics/*.cpp runtime/machine/text/*.cpp)
add_library(machine_without_vectors OBJECT ${vector_sources})
target_compile_definitions(machine_without_vectors PUBLIC CW_NO_VECTORS)
target_compile_options(machine_without_vectors PRIVATE -O1)
file(GLOB vector_tests CONFIGURE_DEPENDS tests/unit/audio/*.cpp tests/unit/graphics/*.cpp)
add_executable(without_vectors_test ${vector_tests})
target_compile_options(without_vectors_test PRIVATE -O0)
set_target_properties(machine_without_vectors without_vectors_test PROPERTIES UNITY_BUILD OFF)
target_link_libraries(without_vectors_test PRIVATE machine_without_vectors cartwright_host
                                                   GTest::gmock_main ${RAPIDCHECK_LIBRARY})
add_test(NAME without_vectors COMMAND without_vectors_test)
set_tests_properties(without_vectors PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")

# tests/bench/NAME.cpp becomes NAME, which is built only when asked for.
find_package(benchmark REQUIRED)
add_custom_target(benchmarks)
file(GLOB bench_sources CONFIGURE_DEPENDS tests/bench/*.cpp)
foreach(source ${bench_sources})
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE cartwright_host benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()

# End to end. tests/targets needs the cross toolchains, and is left to .ci/run.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_library(deny_executable_memory MODULE tests/cli/deny_executable_memory.cpp)
add_test(NAME carts COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tests/run_carts.py)
add_test(NAME command_line COMMAND Python3::Interpreter -B -m unittest discover -s cli -t .
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
add_test(NAME differential COMMAND Python3::Interpreter -B
                                   ${PROJECT_SOURCE_DIR}/tests/differential/compare.py)
add_test(NAME mutants COMMAND Python3::Interpreter -B
                              ${PROJECT_SOURCE_DIR}/tests/differential/mutate.py)
set_tests_properties(carts command_line differential mutants PROPERTIES
                     ENVIRONMENT "CARTWRIGHT=${PROJECT_BINARY_DIR}/cartwright")
