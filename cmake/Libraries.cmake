# Other people's libraries that every build of the tool needs. They are this machine's, unless
# CARTWRIGHT_LIBRARY_SOURCES names a folder with zlib/, libpng/, giflib/ and re2/, as for a release.
set(CARTWRIGHT_LIBRARY_SOURCES "" CACHE PATH "Build the libraries from the sources in this folder")

find_path(CLI11_HEADERS CLI/CLI.hpp REQUIRED)
find_path(JSON_HEADERS nlohmann/json.hpp REQUIRED)
find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2)
# A copy keeps the rest of this machine's headers out of a build for another.
file(COPY ${CLI11_HEADERS}/CLI ${JSON_HEADERS}/nlohmann DESTINATION ${PROJECT_BINARY_DIR}/include)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

# As much of each as the tool and the players call.
set(IMAGE_LIBRARY_SOURCES
    zlib/adler32.c zlib/compress.c zlib/crc32.c zlib/deflate.c zlib/inffast.c zlib/inflate.c
    zlib/inftrees.c zlib/trees.c zlib/zutil.c
    libpng/png.c libpng/pngerror.c libpng/pngget.c libpng/pngmem.c libpng/pngread.c libpng/pngrio.c
    libpng/pngrtran.c libpng/pngrutil.c libpng/pngset.c libpng/pngtrans.c libpng/pngwio.c
    libpng/pngwrite.c libpng/pngwtran.c libpng/pngwutil.c
    giflib/egif_lib.c giflib/gif_err.c giflib/gif_hash.c giflib/gifalloc.c
    giflib/openbsd-reallocarray.c)
# zlib and libpng take TARGET_OS_MAC for the Mac OS of the 1990s.
set(IMAGE_LIBRARY_FLAGS -w -UTARGET_OS_MAC -DPNG_ARM_NEON_OPT=0)

# What SDL calls on Windows. It is in the cache so that scripts/release can read it.
set(WINDOWS_SDL_LIBRARIES -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm
    CACHE INTERNAL "")

if(CARTWRIGHT_LIBRARY_SOURCES)
  set(root ${CARTWRIGHT_LIBRARY_SOURCES})
  list(TRANSFORM IMAGE_LIBRARY_SOURCES PREPEND ${root}/ OUTPUT_VARIABLE sources)
  add_library(image_libraries STATIC ${sources})
  target_compile_options(image_libraries PRIVATE ${IMAGE_LIBRARY_FLAGS})
  target_include_directories(image_libraries SYSTEM PUBLIC ${root}/zlib ${root}/libpng)
  set(PNG_LIBRARIES image_libraries)

  file(GLOB sources ${root}/re2/re2/*.cc ${root}/re2/util/rune.cc ${root}/re2/util/strutil.cc)
  add_library(re2 STATIC ${sources})
  target_compile_options(re2 PRIVATE -w)
  target_include_directories(re2 SYSTEM PUBLIC ${root}/re2)
  set(RE2_LIBRARIES re2)
elseif(CARTWRIGHT_LLVM)
  # Carts are linked with these too, and must not need them installed.
  find_library(PNG_ARCHIVE libpng.a REQUIRED)
  find_library(ZLIB_ARCHIVE libz.a REQUIRED)
  find_library(GIF_ARCHIVE libgif.a REQUIRED)
  set(PNG_LIBRARIES ${PNG_ARCHIVE} ${ZLIB_ARCHIVE})
  find_library(RE2_LIBRARIES re2 REQUIRED)
else()
  find_package(PNG REQUIRED)
  find_package(GIF QUIET)
  include_directories(SYSTEM ${PNG_INCLUDE_DIRS})
  # A newer RE2 needs Abseil, which its package brings. Debian 12's has no package.
  find_package(re2 CONFIG QUIET)
  if(re2_FOUND)
    set(RE2_LIBRARIES re2::re2)
  else()
    find_library(RE2_LIBRARIES re2 REQUIRED)
  endif()
endif()
