# The small tool. It compiles the runtime on first use, with the compiler that it finds then.
set(HAS_LLVM false)
set(BACKEND_FOLDER compiler/toolchain/plain)
find_package(Threads REQUIRED)
set(BACKEND_LIBRARIES Threads::Threads)

# Only what the compiler itself calls of the runtime.
cartwright_library(cartwright_lua RECURSE runtime/lua)
set_target_properties(cartwright_lua PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                DISABLE_PRECOMPILE_HEADERS ON)
add_library(cartwright_machine STATIC runtime/machine/display.cpp runtime/machine/vector.cpp
            runtime/machine/system/cart_names.cpp runtime/machine/text/font.cpp)
target_compile_definitions(cartwright_machine PRIVATE CW_NO_VECTORS)
target_link_libraries(cartwright_machine PUBLIC cartwright_lua)
add_library(cartwright_files STATIC runtime/host/files/file_system.cpp
            runtime/host/files/output_file.cpp)
cartwright_library(cartwright_common RECURSE runtime/host/common
                   LINK cartwright_machine ${PNG_LIBRARIES})
target_compile_options(cartwright_common PRIVATE -O0)

# What building a player takes on the system that the tool is for.
set(SYSTEM_COMPILE_FLAGS -U_FORTIFY_SOURCE)
set(SYSTEM_LINK_FLAGS ${DROP_UNUSED_CODE})
if(WIN32)
  list(APPEND SYSTEM_LINK_FLAGS -static)
elseif(NOT APPLE)
  list(APPEND SYSTEM_LINK_FLAGS -ldl -lrt)
endif()
if(NOT SDL2_HEADERS)
  message(STATUS "SDL2's headers were not found, so carts will play only with --headless")
  list(APPEND SYSTEM_COMPILE_FLAGS -DCW_NO_WINDOW)
endif()

if(CARTWRIGHT_LIBRARY_SOURCES)
  foreach(library zlib libpng giflib)
    file(GLOB parts ${CARTWRIGHT_LIBRARY_SOURCES}/${library}/*.[ch])
    file(COPY ${parts} DESTINATION ${RESOURCES}/libraries/${library})
  endforeach()
else()
  set(folders ${PNG_INCLUDE_DIRS} ${GIF_INCLUDE_DIRS})
  list(REMOVE_ITEM folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} GIF_INCLUDE_DIR-NOTFOUND)
  list(TRANSFORM folders PREPEND -I)
  list(APPEND SYSTEM_COMPILE_FLAGS ${folders})
  list(APPEND SYSTEM_LINK_FLAGS ${PNG_LIBRARIES})
  if(GIF_FOUND)
    list(APPEND SYSTEM_LINK_FLAGS ${GIF_LIBRARIES})
  else()
    message(STATUS "giflib was not found, so carts will not record GIFs")
    list(APPEND SYSTEM_COMPILE_FLAGS -DCW_NO_GIF)
  endif()
endif()
