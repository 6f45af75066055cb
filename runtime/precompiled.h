// The standard headers that the runtime's sources share. Parsing them is most of the time that the
// runtime takes to compile, so a build precompiles this file and puts it before every source.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
#include "runtime/libcxx13.h"
#endif
