# One library a stage, each depending only on those before it.
find_library(RE2_LIBRARY re2 REQUIRED)

cartwright_library(cartwright_cart RECURSE compiler/cart
                   LINK cartwright_machine ${RE2_LIBRARY} ${PNG_ARCHIVE} ${ZLIB_ARCHIVE})
cartwright_library(cartwright_syntax RECURSE compiler/syntax LINK cartwright_cart)
cartwright_library(cartwright_ir RECURSE compiler/ir LINK cartwright_syntax)
cartwright_library(cartwright_opt RECURSE compiler/opt LINK cartwright_ir)
cartwright_library(cartwright_emit RECURSE compiler/emit LINK cartwright_opt)

# "stdlib/main_loop_lua.h" holds stdlib/main_loop.lua as cw::lib::kMainLoopLua.
set(main_loop ${PROJECT_SOURCE_DIR}/stdlib/main_loop.lua)
file(GLOB main_loop CONFIGURE_DEPENDS ${main_loop})
if(main_loop)
  file(READ ${main_loop} MAIN_LOOP_LUA)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${main_loop})
endif()
configure_file(cmake/main_loop_lua.h.in generated/stdlib/main_loop_lua.h @ONLY)
target_include_directories(cartwright_cart PUBLIC ${PROJECT_BINARY_DIR}/generated)
