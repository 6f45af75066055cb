// The constants, names, shapes, sites and globals of a chunk, which is one cart's compiled code.
// Functions ask for them as they are written, so only those that some code uses are defined.
// chunk_data.cpp names them, and chunk_text.cpp writes them out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/emit/names.h"
#include "compiler/emit/shapes.h"
#include "compiler/emit/sites.h"
#include "compiler/emit/unit.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

// Consecutive numbers read best. kByFunctionName keeps a function's numbers when another is edited.
enum class SiteNumbers : uint8_t { kConsecutive, kByFunctionName };

class ChunkData {
 public:
  // With `numbers_functions`, each function's name ends in its number.
  ChunkData(const ir::Program& program, bool numbers_functions, SiteNumbers site_numbers);
  ChunkData(const ChunkData&) = delete;

  const ir::Program& program() const { return program_; }

  void begin_function(ir::FunctionId id);
  void note_call(ir::FunctionId id);
  // All that has been asked for since the function began.
  const Mentions& mentions() const { return mentions_; }

  // Each returns a C++ expression.
  std::string name(ir::Name name) { return mention("key::" + key_name(name)); }
  std::string string(uint32_t index) { return string_object(index) + ".value()"; }
  std::string string_object(uint32_t index);
  std::string closure(ir::FunctionId id);  // Of one that captures nothing.
  std::string builtin(ir::BuiltinId builtin);
  std::string shape(uint32_t constructor);
  std::string slot(uint32_t constructor, ir::Name field) {
    return mention(shapes_.slot(constructor, field));
  }
  std::string capture(ir::FunctionId id, uint32_t index);
  std::string function_number(ir::FunctionId id);
  std::string entry(ir::FunctionId id);  // Null if it needs none.
  std::string global(uint32_t index);
  std::string environment();
  std::string environment_slot(ir::Name name);
  // The number of the first of `count` consecutive sites.
  std::string site(ir::SiteId site, size_t count = 1) {
    return std::to_string(sites_.number(site, count));
  }

  // For a constant table. It is to go after `data::`.
  std::string claim_data_name(uint32_t constructor) {
    return data_names_.claim(program_.constructors[constructor].name);
  }
  // The C++ name of a function, to go after one of the namespaces `body`, `entry` and so on.
  const std::string& function(ir::FunctionId id) const { return functions_[id]; }
  uint32_t name_hash(ir::FunctionId id) const;

  // What goes before the functions, what goes after, and last the lua::Chunk.
  std::string declarations(const Unit& unit) const;
  std::string definitions() const;
  std::string chunk() const;

 private:
  struct Literal {
    std::string identifier;
    ir::Name name = ir::Name::kNone;
  };

  // chunk_data.cpp
  static std::string builtin_name(ir::BuiltinId builtin);
  static std::string character_literal(char character);
  static uint32_t hash_of(const std::string& text);
  std::string mention(std::string symbol);
  void name_functions(bool numbers_them);
  const std::string& key_name(ir::Name name) const { return keys_[lua::index_of(name)]; }
  void add_literal(const std::string& text, ir::Name name = ir::Name::kNone);
  std::string literal(const std::string& text) const;
  std::string entry_or_null(ir::FunctionId id) const;

  // chunk_text.cpp
  std::string literal_declarations(const Unit& unit) const;
  std::string key_declarations(const Unit& unit) const;
  std::string function_declarations(const Unit& unit) const;
  std::string constant_declarations(const Unit& unit) const;
  std::string global_declarations(const Unit& unit) const;
  std::string reset_function() const;
  std::string transfer_function() const;
  std::string string_table() const;

  const ir::Program& program_;
  SiteNumbers site_numbers_;
  std::vector<std::string> keys_;       // By Name.
  std::vector<std::string> functions_;  // By FunctionId.
  Names literal_names_;
  std::map<std::string, Literal> literals_;  // By text.
  std::set<ir::FunctionId> closures_;
  std::set<ir::FunctionId> numbered_functions_;
  std::map<ir::FunctionId, std::vector<std::string>> captures_;
  std::set<ir::BuiltinId> builtins_;
  Names data_names_;
  Names global_names_;
  std::map<uint32_t, std::string> globals_;
  Shapes shapes_;
  Sites sites_;
  Mentions mentions_;
};

}  // namespace cw::emit
