# A toolchain file that builds with Zig, for the triple in ZIG_TARGET.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET)
find_program(ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_CXX_COMPILER ${ZIG} c++ -target ${ZIG_TARGET})
# Left to itself, Zig adds debug information, and at -O0 a sanitizer.
set(CMAKE_C_FLAGS_INIT -g0)
set(CMAKE_CXX_FLAGS_INIT "-g0 -fno-sanitize=undefined")
# Zig builds libc++ again for each level that it links at. This one is shared with the carts'.
set(CMAKE_CXX_LINK_EXECUTABLE "<CMAKE_CXX_COMPILER> -Os -s -w <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

find_program(CMAKE_AR llvm-ar-19 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-19 REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19)
find_program(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# The libraries that are only headers are the same for every system.
set(CMAKE_INCLUDE_PATH /usr/include)
