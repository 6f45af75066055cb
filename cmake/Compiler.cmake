# One library a stage, each depending only on those before it.
cartwright_library(cartwright_cart RECURSE compiler/cart
                   LINK cartwright_machine ${RE2_LIBRARIES} ${PNG_LIBRARIES})
cartwright_library(cartwright_syntax RECURSE compiler/syntax LINK cartwright_cart)
cartwright_library(cartwright_ir RECURSE compiler/ir LINK cartwright_syntax)
cartwright_library(cartwright_opt RECURSE compiler/opt LINK cartwright_ir)
cartwright_library(cartwright_check RECURSE compiler/check LINK cartwright_opt)
cartwright_library(cartwright_emit RECURSE compiler/emit LINK cartwright_opt)

# "stdlib/main_loop_lua.h" holds stdlib/main_loop.lua as cw::lib::kMainLoopLua.
set(main_loop ${PROJECT_SOURCE_DIR}/stdlib/main_loop.lua)
file(READ ${main_loop} MAIN_LOOP_LUA)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${main_loop})
configure_file(cmake/main_loop_lua.h.in generated/stdlib/main_loop_lua.h @ONLY)
target_include_directories(cartwright_cart PUBLIC ${PROJECT_BINARY_DIR}/generated)

cartwright_library(cartwright_toolchain FLAT compiler/toolchain LINK cartwright_cart cartwright_files)
file(GLOB backend_sources CONFIGURE_DEPENDS ${BACKEND_FOLDER}/*.cpp)
target_sources(cartwright_toolchain PRIVATE ${backend_sources})
target_link_libraries(cartwright_toolchain PRIVATE ${BACKEND_LIBRARIES})
# <windows.h> defines macros that would break the files after it.
set_source_files_properties(compiler/toolchain/system_windows.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
# LLVM's inline allocators would poison memory that its libraries, built without ASan, then reuse.
target_compile_options(cartwright_toolchain PRIVATE -fno-sanitize=address)
configure_file(compiler/toolchain/config.h.in generated/compiler/toolchain/config.h @ONLY)

cartwright_library(cartwright_package RECURSE compiler/package
                   LINK cartwright_toolchain cartwright_common)

cartwright_library(cartwright_bench FLAT compiler/bench LINK cartwright_ir cartwright_toolchain)
# Only adding up the call tree takes long enough to repay the time that optimising it takes.
target_compile_options(cartwright_bench PRIVATE -O0)
set_source_files_properties(compiler/bench/costs.cpp PROPERTIES COMPILE_OPTIONS -O2
                            SKIP_PRECOMPILE_HEADERS ON)

file(GLOB cli_sources CONFIGURE_DEPENDS compiler/cli/*.cpp)
add_executable(cartwright ${cli_sources})
target_link_libraries(cartwright PRIVATE cartwright_check cartwright_emit cartwright_bench
                                         cartwright_package cartwright_common)
add_dependencies(cartwright cartwright_resources)
# Optimising CLI11 would take longer than all the rest of this folder, and gain nothing.
set_source_files_properties(compiler/cli/main.cpp compiler/cli/bench_command.cpp
                            PROPERTIES COMPILE_OPTIONS -O0)

# The build tree has an installation's bin/ and lib/, so the tool finds its resources one way.
set_target_properties(cartwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
if(WIN32)
  enable_language(RC)
  set(manifest ${PROJECT_SOURCE_DIR}/runtime/host/desktop/windows.manifest)
  file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"@manifest@\"\n" @ONLY)
  target_sources(cartwright PRIVATE ${PROJECT_BINARY_DIR}/manifest.rc)
else()
  file(CREATE_LINK bin/cartwright ${PROJECT_BINARY_DIR}/cartwright SYMBOLIC)
endif()
