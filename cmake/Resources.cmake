# lib/cartwright: all that the tool needs beside itself to build a cart.
set(RESOURCES ${PROJECT_BINARY_DIR}/lib/cartwright)
file(MAKE_DIRECTORY ${RESOURCES})

file(COPY licenses DESTINATION ${RESOURCES})

# Headers that are the same for every machine, for a player that is built from its sources.
file(COPY ${CLI11_HEADERS}/CLI DESTINATION ${RESOURCES}/include)
if(SDL2_HEADERS)
  file(COPY ${SDL2_HEADERS}/ DESTINATION ${RESOURCES}/include/SDL2 PATTERN SDL_config.h EXCLUDE
       PATTERN SDL_*gl* EXCLUDE PATTERN SDL_test* EXCLUDE)
  configure_file(compiler/toolchain/portable_sdl_config.h ${RESOURCES}/include/SDL2/SDL_config.h
                 COPYONLY)
endif()

file(MAKE_DIRECTORY ${RESOURCES}/report)
file(GLOB page_parts CONFIGURE_DEPENDS compiler/bench/report/*)
foreach(part ${page_parts})
  configure_file(${part} ${RESOURCES}/report COPYONLY)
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

add_custom_target(cartwright_resources DEPENDS ${RESOURCES}/source/LICENSE)
