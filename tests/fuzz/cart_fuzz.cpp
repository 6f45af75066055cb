// Any file is a cart or a CartError.
#include <cstddef>
#include <cstdint>

#include "compiler/cart/cart.h"
#include "compiler/cart/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    // In a folder that does not exist, so that no #include finds a file.
    cw::cart::decode({reinterpret_cast<const char*>(data), size}, "no-such-folder/cart");
  } catch (const cw::cart::CartError&) {
    return 0;
  }
  return 0;
}
