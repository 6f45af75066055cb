# Compiler flags that all of our own code shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Without LLVM, the compiler may be one that warns of things that ours does not.
if(CARTWRIGHT_LLVM)
  add_compile_options(-Wall -Wextra -Wshadow -Werror)
  add_link_options(-fuse-ld=lld)
endif()
if(APPLE)
  set(DROP_UNUSED_CODE -Wl,-dead_strip)
else()
  set(DROP_UNUSED_CODE -Wl,--gc-sections)
endif()
add_link_options(${DROP_UNUSED_CODE})
include_directories(${PROJECT_SOURCE_DIR})

option(CARTWRIGHT_SANITIZE "Build the tool, the runtime and carts with ASan and UBSan" OFF)
if(CARTWRIGHT_SANITIZE)
  set(SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only)
  add_compile_options(${SANITIZER_FLAGS})
  add_link_options(${SANITIZER_FLAGS})
  # Instrumented code takes several times as long to optimise as the tests take to run.
  set(CMAKE_CXX_FLAGS_RELEASE -O0)
endif()

set(SECTION_FLAGS -ffunction-sections -fdata-sections)
set(RUNTIME_FLAGS -fno-exceptions -fno-rtti -fno-math-errno)
# Most of the player's code is CLI11's, which is in every cart and runs once.
set(PLAYER_FLAGS -Os -DSDL_DISABLE_IMMINTRIN_H)
set(CART_FLAGS -std=c++20 -w ${RUNTIME_FLAGS} -fno-stack-protector -fno-unwind-tables
               -fno-asynchronous-unwind-tables)
set(CLANG_CART_FLAGS -fbracket-depth=30000
                     # A goto out of a scope with lifetime markers becomes a dispatch through clean-ups.
                     -Xclang -disable-lifetime-markers)

# A static library of the sources in one folder (FLAT), or in its subfolders too (RECURSE).
function(cartwright_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAT;RECURSE;LINK")
  if(arg_FLAT)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FLAT}/*.cpp)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_RECURSE}/*.cpp)
  endif()
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE ${SECTION_FLAGS})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  # A launcher is a compiler cache, which a precompiled header would defeat.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/runtime/precompiled.h)
  endif()
endfunction()
