// One function's C++, through all the emitter's stages.
#pragma once

#include <string>

#include "compiler/emit/cart_code.h"
#include "compiler/emit/chunk_data.h"
#include "compiler/emit/unit.h"

namespace cw::emit {

struct FunctionCode {
  std::string direct;   // The definitions that a direct call runs.
  std::string entries;  // Those for any other caller.
  Mentions mentions;
};

FunctionCode function_code(ChunkData& data, ir::FunctionId id, const Options& options);

}  // namespace cw::emit
