# What a compiled cart is linked with.
cartwright_library(cartwright_lua RECURSE runtime/lua)
cartwright_library(cartwright_machine RECURSE runtime/machine LINK cartwright_lua)
cartwright_library(cartwright_stdlib RECURSE stdlib LINK cartwright_machine)
cartwright_library(cartwright_host FLAT runtime/host LINK cartwright_stdlib)
cartwright_library(cartwright_replay RECURSE runtime/host/replay LINK cartwright_host)
cartwright_library(cartwright_files RECURSE runtime/host/files LINK cartwright_host)
find_path(LIBRETRO_HEADERS libretro.h PATH_SUFFIXES libretro-common REQUIRED)
cartwright_library(cartwright_libretro RECURSE runtime/host/libretro LINK cartwright_files)
target_include_directories(cartwright_libretro SYSTEM PRIVATE ${LIBRETRO_HEADERS})
foreach(part lua machine stdlib host replay files libretro)
  target_compile_options(cartwright_${part} PRIVATE ${RUNTIME_FLAGS}
                                                    $<$<BOOL:${CARTWRIGHT_SANITIZE}>:-O1>)
endforeach()

option(CARTWRIGHT_COLLECT_ALWAYS "Collect garbage at every chance" ${CARTWRIGHT_SANITIZE})
if(CARTWRIGHT_COLLECT_ALWAYS)
  set_source_files_properties(runtime/lua/collector.cpp PROPERTIES
                              COMPILE_DEFINITIONS CW_COLLECT_ALWAYS)
endif()

# What the tool and the players share: the player's options, and the PNG files that they name.
cartwright_library(cartwright_common RECURSE runtime/host/common
                   LINK cartwright_machine ${PNG_LIBRARIES})

# SDL is loaded when a window is first wanted, so only its headers are needed.
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
cartwright_library(cartwright_desktop RECURSE runtime/host/desktop
                   LINK cartwright_common cartwright_files cartwright_replay ${GIF_ARCHIVE})
target_include_directories(cartwright_desktop SYSTEM PUBLIC ${SDL2_HEADERS})

cartwright_library(cartwright_profiler RECURSE runtime/host/profiler LINK cartwright_desktop)

# The headless player, for a console that is under an emulator.
file(GLOB remote_sources CONFIGURE_DEPENDS runtime/host/remote/*.cpp)
add_executable(remote-player ${remote_sources})
target_link_libraries(remote-player PRIVATE cartwright_desktop)

foreach(part cartwright_common cartwright_desktop remote-player)
  target_compile_options(${part} PRIVATE ${PLAYER_FLAGS} $<$<BOOL:${CARTWRIGHT_SANITIZE}>:-O0>)
endforeach()
