# find_package(Cartwright) offers
#
#     cartwright_add_cart(TARGET CART [OPTIONS option...])
#
# TARGET becomes a static library of the cart and the runtime, behind the C API, built by the
# calling project's own compiler. OPTIONS are for `cartwright emit`. To play it with the desktop
# player, see cartwright_add_player.
cmake_minimum_required(VERSION 3.21)
cmake_path(SET _cartwright_prefix NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../..")
if(CMAKE_HOST_WIN32)
  set(_cartwright_suffix .exe)
endif()

if(NOT TARGET Cartwright::cartwright)
  add_executable(Cartwright::cartwright IMPORTED)
  set_target_properties(Cartwright::cartwright PROPERTIES
                        IMPORTED_LOCATION "${_cartwright_prefix}bin/cartwright${_cartwright_suffix}")
endif()
include("${_cartwright_prefix}lib/cartwright/source/Cartwright.cmake")

function(cartwright_add_cart target cart)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" OPTIONS)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  add_custom_command(
    OUTPUT "${source}"
    COMMAND Cartwright::cartwright emit ${arg_OPTIONS} -o "${source}" --depfile "${source}.d"
            -- "${cart}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS Cartwright::cartwright
    DEPFILE "${source}.d"
    VERBATIM)
  cartwright_add_library(${target} "${source}")
endfunction()
