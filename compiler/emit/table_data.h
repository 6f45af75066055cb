// A constant table as an array of lua::Datum, with a line for each table inside it.
#pragma once

#include <string>

#include "compiler/emit/chunk_data.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

struct TableData {
  std::string name;  // Qualified.
  std::string definitions;
};

TableData table_data(ChunkData& data, const ir::ConstantTable& table);

}  // namespace cw::emit
