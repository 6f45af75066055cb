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

#include "compiler/ir/ir.h"

namespace cw::emit {

class ChunkData {
 public:
  explicit ChunkData(const ir::Program& program);

  const ir::Program& program() const { return program_; }

  // Each returns a C++ expression.
  std::string name(ir::Name name);
  std::string string(uint32_t index);
  std::string closure(ir::FunctionId id);  // Of one that captures nothing.
  std::string builtin(ir::BuiltinId builtin);
  std::string shape(const std::vector<ir::Name>& layout);
  std::string global(uint32_t index);
  // The first of `count` sites that stay together.
  std::string site(ir::SiteId site, size_t count = 1);
  // The C++ name of a function, to go after one of the namespaces `body`, `entry` and so on.
  std::string function(ir::FunctionId function) const;
  std::string entry_or_null(ir::FunctionId id) const;

  // What goes before the functions, and what after.
  std::string declarations() const;
  std::string definitions() const;

 private:
  struct Literal {
    std::string identifier;
    ir::Name name = ir::Name::kNone;
  };

  std::string key_name(ir::Name name) const;
  std::string literal(const std::string& text, ir::Name name = ir::Name::kNone);
  std::string literal_declarations() const;
  std::string shape_declarations() const;
  std::string global_declarations(size_t& root_count) const;
  std::string reset_function() const;
  std::string transfer_function() const;
  std::string site_tables() const;
  std::string string_table() const;

  const ir::Program& program_;
  std::set<ir::Name> names_;
  std::map<std::string, Literal> literals_;  // By text.
  std::set<ir::FunctionId> closures_;
  std::set<ir::BuiltinId> builtins_;
  std::set<uint32_t> globals_;
  std::map<std::vector<ir::Name>, size_t> shapes_;
  std::map<ir::SiteId, size_t> site_numbers_;
  std::vector<ir::SiteId> sites_;
};

}  // namespace cw::emit
