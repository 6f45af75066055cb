// The C++ function of every builtin.
#pragma once

#include "stdlib/coroutines.h"
#include "stdlib/debug.h"
#include "stdlib/iteration.h"
#include "stdlib/math.h"
#include "stdlib/strings.h"
#include "stdlib/tables.h"
