# lib/cartwright: all that the tool needs beside itself to build a cart.
set(RESOURCES ${PROJECT_BINARY_DIR}/lib/cartwright)
file(MAKE_DIRECTORY ${RESOURCES})

set(LLVM_FOLDER /usr/lib/llvm-19 CACHE PATH "Where LLVM, Clang and LLD 19 are installed")
find_program(CLANG_PROGRAM clang++ PATHS ${LLVM_FOLDER}/bin NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND ${CLANG_PROGRAM} -print-resource-dir OUTPUT_VARIABLE CLANG_RESOURCE_FOLDER
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

set(CART_FLAGS -std=c++20 -w ${RUNTIME_FLAGS} -fno-stack-protector -fno-unwind-tables
               -fno-asynchronous-unwind-tables -fbracket-depth=30000
               # A goto out of a scope with lifetime markers becomes a dispatch through clean-ups.
               -Xclang -disable-lifetime-markers)

# Archives.
set(runtime_libraries lua machine stdlib host replay files common desktop profiler libretro)
list(TRANSFORM runtime_libraries PREPEND cartwright_)
set_target_properties(${runtime_libraries} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${RESOURCES})
foreach(archive ${PNG_ARCHIVE} ${ZLIB_ARCHIVE} ${GIF_ARCHIVE})
  configure_file(${archive} ${RESOURCES} COPYONLY)
endforeach()
set_target_properties(remote-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${RESOURCES})
file(GLOB_RECURSE firmware_parts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples/firmware
     examples/firmware/*.[ch] examples/firmware/*.ld)
foreach(part ${firmware_parts})
  configure_file(examples/firmware/${part} ${RESOURCES}/firmware/${part} COPYONLY)
endforeach()
file(COPY licenses DESTINATION ${RESOURCES})
# Headers that are the same for every machine, for the cross targets.
find_path(CLI11_HEADERS CLI/CLI.hpp REQUIRED)
file(COPY ${CLI11_HEADERS}/CLI ${LIBRETRO_HEADERS}/libretro.h DESTINATION ${RESOURCES}/include)
file(COPY ${SDL2_HEADERS}/ DESTINATION ${RESOURCES}/include/SDL2 PATTERN SDL_config.h EXCLUDE
     PATTERN SDL_*gl* EXCLUDE PATTERN SDL_test* EXCLUDE)
configure_file(compiler/toolchain/portable_sdl_config.h ${RESOURCES}/include/SDL2/SDL_config.h
               COPYONLY)
configure_file(scripts/install-packages ${RESOURCES} COPYONLY)
file(MAKE_DIRECTORY ${RESOURCES}/report)
file(GLOB page_parts CONFIGURE_DEPENDS compiler/bench/report/*)
foreach(part ${page_parts})
  configure_file(${part} ${RESOURCES}/report COPYONLY)
endforeach()

# Precompiled headers. Each holds its own sources, so that it stays valid wherever it is installed.
foreach(level O0 O2)
  set(header ${RESOURCES}/prelude-${level}.pch)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CLANG_PROGRAM} ${CART_FLAGS} ${SANITIZER_FLAGS} -${level} -fno-pic
            -fpch-instantiate-templates -Xclang -fno-pch-timestamp -Xclang -fmodules-embed-all-files
            -I ${PROJECT_SOURCE_DIR} -MD -MF prelude-${level}.d
            -x c++-header ${PROJECT_SOURCE_DIR}/stdlib/prelude.h -o ${header}
    DEPFILE prelude-${level}.d
    VERBATIM)
  list(APPEND precompiled_headers ${header})
endforeach()

# The runtime's sources, for cross targets and for `emit`. The list is a file so that removing a
# source, too, makes a fresh copy.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS runtime/* stdlib/* cmake/emitted/*)
file(CONFIGURE OUTPUT shipped.txt CONTENT "${shipped}")
add_custom_command(
  OUTPUT ${RESOURCES}/source/LICENSE
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${RESOURCES}/source
  COMMAND ${CMAKE_COMMAND} -E copy_directory runtime ${RESOURCES}/source/runtime
  COMMAND ${CMAKE_COMMAND} -E copy_directory stdlib ${RESOURCES}/source/stdlib
  COMMAND ${CMAKE_COMMAND} -E copy_directory cmake/emitted ${RESOURCES}/source
  COMMAND ${CMAKE_COMMAND} -E copy LICENSE ${RESOURCES}/source
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${shipped} ${PROJECT_BINARY_DIR}/shipped.txt
  COMMENT "Copying the runtime's sources"
  VERBATIM)

add_custom_target(cartwright_resources DEPENDS ${precompiled_headers} ${RESOURCES}/source/LICENSE)
add_dependencies(cartwright_resources ${runtime_libraries} remote-player)
