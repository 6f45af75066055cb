// What the functions of one cart share while they are lowered: the tables of names, strings, sites
// and globals, and where each variable that is not a plain register lives.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "compiler/cart/source.h"
#include "compiler/ir/ir.h"
#include "compiler/syntax/ast.h"

namespace cw::ir {

// How exactly a site says where it is.
enum class SiteDetail : uint8_t { kLine, kOffset };

class Symbols {
 public:
  Symbols(Program& program, const syntax::Chunk& chunk, const cart::Source& source,
          SiteDetail detail);

  Program& program() { return program_; }

  // Nothing once the cart has more names than a shape can hold.
  std::optional<Name> name(const std::string& text);
  Operand string(const std::string& text);

  SiteId site(FunctionId function, syntax::Position position, std::string first = {},
              std::string second = {});
  // A site that is never merged with an equal one, so that successive calls give consecutive
  // numbers.
  SiteId fresh_site(FunctionId function, syntax::Position position, std::string first);

  // Whether the name is a global of its own rather than a field of some `_ENV`.
  bool is_plain_global(const syntax::FreeName& name) const;
  // The constant value of a plain global, or of a predeclared local, that the cart never assigns.
  std::optional<Operand> constant(const syntax::FreeName& name) const;
  std::optional<Operand> constant(const syntax::Variable& variable) const;
  uint32_t global(const std::string& name);

  // A top-level local that exists only once can be a global, which no closure need capture.
  uint32_t make_static(const syntax::Variable& variable);
  std::optional<uint32_t> find_static(const syntax::Variable& variable) const;
  uint32_t box(const syntax::Variable& variable);

  // The plain globals that the cart assigns, or whose first value is no constant.
  const std::vector<std::string>& variable_globals() const { return variable_globals_; }

 private:
  // A site's function, file, line, offset and operands.
  using SiteKey =
      std::tuple<FunctionId, uint32_t, uint32_t, std::optional<uint32_t>, std::string, std::string>;

  Site locate(FunctionId function, syntax::Position position) const;

  Program& program_;
  const syntax::Chunk& chunk_;
  const cart::Source& source_;
  SiteDetail detail_;
  std::unordered_map<std::string, Name> names_;
  std::unordered_map<std::string, uint32_t> strings_;
  std::unordered_map<std::string, uint32_t> globals_;
  std::map<SiteKey, SiteId> sites_;
  std::unordered_map<const syntax::Variable*, uint32_t> statics_;
  std::unordered_map<const syntax::Variable*, uint32_t> boxes_;
  std::vector<std::string> variable_globals_;
};

// The builtin or number that a global holds before the cart's first line, or else nil.
Operand predefined_value(std::string_view name);

}  // namespace cw::ir
