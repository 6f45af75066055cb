// Divides a large cart's functions into parts: translation units that compile in parallel and are
// cached separately.
//
// A run of functions is cut at the one whose name has the least hash, so an edit seldom moves a
// cut. A part also gets a copy of each small function that it calls, for the C++ compiler to
// inline.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/function_code.h"

namespace cw::emit {

using Functions = std::map<ir::FunctionId, FunctionCode>;

struct Part {
  std::set<ir::FunctionId> own;
  std::set<ir::FunctionId> copied;
  Mentions mentions;  // By its own functions and its copies.
};

// A small cart gains nothing by it.
bool is_worth_dividing(const ir::Program& program);

std::vector<Part> divide(const ChunkData& data, const Functions& functions);

}  // namespace cw::emit
