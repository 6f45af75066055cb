// Any code is a CartError, or becomes C++ both with and without the optimiser.
#include <cstddef>
#include <cstdint>

#include "compiler/cart/error.h"
#include "compiler/emit/cart_code.h"
#include "compiler/ir/lower.h"
#include "compiler/opt/optimise.h"
#include "compiler/syntax/parser.h"
#include "compiler/syntax/printer.h"
#include "stdlib/main_loop_lua.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cw;
  try {
    const cart::Source source("cart", {reinterpret_cast<const char*>(data), size});
    const syntax::Chunk chunk = syntax::parse(source, lib::kMainLoopLua);
    syntax::print(chunk);
    ir::Program program = ir::lower(chunk, source);
    emit::cart_code(program, {.name_space = "cart", .line_directives = true});
    opt::optimise(program, {.verify = true});
    const emit::Quotes quotes(chunk, source);
    emit::cart_code(program, {.name_space = "cart", .quotes = &quotes});
  } catch (const cart::CartError&) {
    return 0;
  }
  return 0;
}
