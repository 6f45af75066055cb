// The C++ function of every builtin.
#pragma once

#include "stdlib/audio.h"
#include "stdlib/coroutines.h"
#include "stdlib/debug.h"
#include "stdlib/draw_state.h"
#include "stdlib/graphics.h"
#include "stdlib/input.h"
#include "stdlib/iteration.h"
#include "stdlib/math.h"
#include "stdlib/memory.h"
#include "stdlib/storage.h"
#include "stdlib/strings.h"
#include "stdlib/system.h"
#include "stdlib/tables.h"
#include "stdlib/text.h"
