// The constants, names, shapes, sites and globals of a chunk. Functions ask for them as they are
// written, so only those that some code uses are defined.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/emit/names.h"
#include "compiler/emit/shapes.h"
#include "compiler/ir/ir.h"

namespace cw::emit {

class ChunkData {
 public:
  // With `numbers_functions`, each function's name ends in its number.
  ChunkData(const ir::Program& program, bool numbers_functions);
  ChunkData(const ChunkData&) = delete;

  const ir::Program& program() const { return program_; }

  // Each returns a C++ expression.
  std::string name(ir::Name name) const { return "key::" + key_name(name); }
  std::string string(uint32_t index);
  std::string closure(ir::FunctionId id);  // Of one that captures nothing.
  std::string builtin(ir::BuiltinId builtin);
  std::string shape(uint32_t constructor) { return shapes_.shape(constructor); }
  std::string slot(uint32_t constructor, ir::Name field) {
    return shapes_.slot(constructor, field);
  }
  std::string capture(ir::FunctionId id, uint32_t index);
  std::string function_number(ir::FunctionId id);
  std::string global(uint32_t index);
  // The first of `count` sites that stay together.
  std::string site(ir::SiteId site, size_t count = 1);
  // The C++ name of a function, to go after one of the namespaces `body`, `entry` and so on.
  const std::string& function(ir::FunctionId id) const { return functions_[id]; }
  std::string entry_or_null(ir::FunctionId id) const;

  // What goes before the functions, and what after.
  std::string declarations() const;
  std::string definitions() const;

 private:
  struct Literal {
    std::string identifier;
    ir::Name name = ir::Name::kNone;
  };

  void name_functions(bool numbers_them);
  const std::string& key_name(ir::Name name) const { return keys_[lua::index_of(name)]; }
  std::string literal(const std::string& text, ir::Name name = ir::Name::kNone);
  std::string literal_declarations() const;
  std::string key_declarations() const;
  std::string function_declarations() const;
  std::string global_declarations(size_t& root_count) const;
  std::string reset_function() const;
  std::string transfer_function() const;
  std::string site_tables() const;
  std::string string_table() const;

  const ir::Program& program_;
  std::vector<std::string> keys_;       // By Name.
  std::vector<std::string> functions_;  // By FunctionId.
  Names literal_names_;
  std::map<std::string, Literal> literals_;  // By text.
  std::set<ir::FunctionId> closures_;
  std::set<ir::FunctionId> numbered_functions_;
  std::map<ir::FunctionId, std::vector<std::string>> captures_;
  std::set<ir::BuiltinId> builtins_;
  Names global_names_;
  std::map<uint32_t, std::string> globals_;
  Shapes shapes_;
  std::map<ir::SiteId, size_t> site_numbers_;
  std::vector<ir::SiteId> sites_;
};

}  // namespace cw::emit
