// Stands in for the SDL_config.h that describes this machine. The player only needs SDL's types.
#pragma once

#include "SDL_platform.h"

#define STDC_HEADERS 1
#define HAVE_LIBC 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define SDL_cpuinfo_h_  // Its intrinsics clash with those of MinGW.
#define SDL_MAIN_HANDLED 1
