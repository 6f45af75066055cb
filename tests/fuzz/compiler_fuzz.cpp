// Any code is a CartError, or becomes C++ both with and without the optimiser.
#include <cstddef>
#include <cstdint>

#include "compiler/cart/error.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/printer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cw;
  try {
    const cart::Source source("cart", {reinterpret_cast<const char*>(data), size});
    const syntax::Chunk chunk = syntax::parse(source);
    syntax::print(chunk);
  } catch (const cart::CartError&) {
    return 0;
  }
  return 0;
}
