# The full tool. It has Clang and LLD inside it, and this machine's runtime beside it, ready built.
set(HAS_LLVM true)
set(BACKEND_FOLDER compiler/toolchain/llvm)

set(LLVM_FOLDER /usr/lib/llvm-19 CACHE PATH "Where LLVM, Clang and LLD 19 are installed")
find_program(CLANG_PROGRAM clang++ PATHS ${LLVM_FOLDER}/bin NO_DEFAULT_PATH REQUIRED)
execute_process(COMMAND ${CLANG_PROGRAM} -print-resource-dir OUTPUT_VARIABLE CLANG_RESOURCE_FOLDER
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_FOLDER}/lib NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_LIBRARY clang-cpp PATHS ${LLVM_FOLDER}/lib NO_DEFAULT_PATH REQUIRED)
add_library(llvm_libraries INTERFACE)
target_include_directories(llvm_libraries SYSTEM INTERFACE ${LLVM_FOLDER}/include)
target_link_directories(llvm_libraries INTERFACE ${LLVM_FOLDER}/lib)
target_link_libraries(llvm_libraries INTERFACE lldELF lldMinGW lldCOFF lldCommon ${CLANG_LIBRARY}
                                               ${LLVM_LIBRARY} zstd zip)
set(BACKEND_LIBRARIES llvm_libraries)
# LLVM takes a tenth less time with this allocator. The sanitizers bring their own.
find_library(MIMALLOC_LIBRARY mimalloc)
if(MIMALLOC_LIBRARY AND NOT CARTWRIGHT_SANITIZE)
  list(APPEND BACKEND_LIBRARIES ${MIMALLOC_LIBRARY})
endif()

# These files add to what Clang does, so a cached object is out of date once one of them changes.
file(GLOB own_passes CONFIGURE_DEPENDS ${BACKEND_FOLDER}/clang.cpp ${BACKEND_FOLDER}/*counter*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${own_passes})
foreach(source ${own_passes})
  file(SHA256 ${source} source_hash)
  string(SHA256 OWN_PASSES_HASH "${OWN_PASSES_HASH}${source_hash}")
endforeach()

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
configure_file(scripts/install-packages ${RESOURCES} COPYONLY)
file(COPY ${LIBRETRO_HEADERS}/libretro.h DESTINATION ${RESOURCES}/include)

# Precompiled headers. Each holds its own sources, so that it stays valid wherever it is installed.
foreach(level O0 O2)
  set(header ${RESOURCES}/prelude-${level}.pch)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CLANG_PROGRAM} ${CART_FLAGS} ${CLANG_CART_FLAGS} ${SANITIZER_FLAGS} -${level} -fno-pic
            -fpch-instantiate-templates -Xclang -fno-pch-timestamp -Xclang -fmodules-embed-all-files
            -I ${PROJECT_SOURCE_DIR} -MD -MF prelude-${level}.d
            -x c++-header ${PROJECT_SOURCE_DIR}/stdlib/prelude.h -o ${header}
    DEPFILE prelude-${level}.d
    VERBATIM)
  list(APPEND precompiled_headers ${header})
endforeach()

add_custom_target(cartwright_prebuilt DEPENDS ${precompiled_headers})
add_dependencies(cartwright_resources cartwright_prebuilt ${runtime_libraries} remote-player)
