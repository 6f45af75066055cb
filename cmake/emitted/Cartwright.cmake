# Builds carts against the runtime's sources, which are beside this file.

function(_cartwright_use_runtime_flags target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections -fno-math-errno
                                           ${ARGN})
  target_precompile_headers(${target} PRIVATE
                            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime/precompiled.h")
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # In firmware, this would move every constant that holds an address from flash to RAM.
  if(NOT CMAKE_SYSTEM_NAME MATCHES "^Generic")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

# Some compilers add calls into the C library by default, and the library is to make none.
function(_cartwright_use_library_flags target)
  _cartwright_use_runtime_flags(${target} -fno-exceptions -fno-rtti -fno-stack-protector
                                -U_FORTIFY_SOURCE -Wno-psabi ${ARGN})
endfunction()

# All of a project's carts share one compilation of the runtime.
function(_cartwright_add_runtime)
  set(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(GLOB_RECURSE core CONFIGURE_DEPENDS "${root}/runtime/lua/*.cpp"
       "${root}/runtime/machine/*.cpp" "${root}/stdlib/*.cpp")
  file(GLOB c_api CONFIGURE_DEPENDS "${root}/runtime/host/*.cpp")
  add_library(cartwright_runtime OBJECT ${core} ${c_api})
  _cartwright_use_library_flags(cartwright_runtime)
endfunction()

# TARGET becomes a static library of the runtime and SOURCE, a cart's C++.
function(cartwright_add_library target source)
  if(NOT TARGET cartwright_runtime)
    _cartwright_add_runtime()
  endif()
  add_library(${target} STATIC "${source}" $<TARGET_OBJECTS:cartwright_runtime>)
  _cartwright_use_library_flags(${target} -w -fno-tree-slp-vectorize)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_options(${target} PRIVATE -fbracket-depth=30000
                                             "SHELL:-Xclang -disable-lifetime-markers")
  endif()
  target_include_directories(${target} INTERFACE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime/host")

  add_library(${target}_mark OBJECT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/one_cart.cpp")
  set_target_properties(${target}_mark PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_dependencies(${target} ${target}_mark)
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:$<TARGET_OBJECTS:${target}_mark>>")

  if(EMSCRIPTEN)
    target_link_options(${target} INTERFACE -sASYNCIFY)
  endif()
endfunction()

# TARGET becomes the desktop player for CART_LIBRARY, unless CLI11's or SDL2's headers are missing.
function(cartwright_add_player target cart_library)
  find_path(CARTWRIGHT_CLI11_HEADERS CLI/CLI.hpp)
  find_path(CARTWRIGHT_SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2)
  if(NOT CARTWRIGHT_CLI11_HEADERS OR NOT CARTWRIGHT_SDL2_HEADERS)
    message(STATUS "Leaving out ${target}, which needs the headers of CLI11 and SDL2")
    return()
  endif()

  set(host "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runtime/host")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${host}/desktop/*.cpp" "${host}/files/*.cpp"
       "${host}/common/*.cpp" "${host}/replay/*.cpp")
  add_executable(${target} ${sources})
  _cartwright_use_runtime_flags(${target})
  target_include_directories(${target} SYSTEM PRIVATE "${CARTWRIGHT_CLI11_HEADERS}"
                                                      "${CARTWRIGHT_SDL2_HEADERS}")
  target_compile_definitions(${target} PRIVATE SDL_DISABLE_IMMINTRIN_H)
  target_link_libraries(${target} PRIVATE ${cart_library} ${CMAKE_DL_LIBS})

  foreach(codec PNG GIF)
    find_package(${codec} QUIET)
    if(${codec}_FOUND)
      target_link_libraries(${target} PRIVATE ${codec}::${codec})
    else()
      target_compile_definitions(${target} PRIVATE CW_NO_${codec})
    endif()
  endforeach()
endfunction()
