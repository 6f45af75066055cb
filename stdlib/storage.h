// Saves, cart ROMs, and going from one cart to another.
#pragma once

#include <cstdint>

#include "stdlib/builtin.h"

namespace cw::lib {

bool cartdata(Value id);
Fixed dget(int32_t slot);
void dset(int32_t slot, Fixed value);

int32_t reload(int32_t ram_address, int32_t rom_address, Value size, Value cart);
int32_t cstore(int32_t rom_address, int32_t ram_address, Value size, Value cart);

void run(Value parameter);
// Returns only if it fails.
Results load(Value cart, Value breadcrumb, Value parameter);
Value ls(Value folder);

}  // namespace cw::lib
