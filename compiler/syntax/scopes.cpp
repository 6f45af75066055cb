#include "compiler/syntax/scopes.h"

#include <array>
#include <string>

namespace cw::syntax {
namespace {

constexpr std::string_view kEnvironmentName = "_ENV";

// The console copies these into locals ahead of the cart's code, so they work under any _ENV.
constexpr std::array<std::string_view, 58> kLocalBuiltins = {
    "time",  "sub",   "chr",    "ord",      "tostr", "tonum",    "add",  "del",      "deli",
    "clip",  "color", "pal",    "palt",     "fillp", "pget",     "pset", "sget",     "sset",
    "fget",  "fset",  "circ",   "circfill", "rect",  "rectfill", "oval", "ovalfill", "line",
    "spr",   "sspr",  "mget",   "mset",     "tline", "peek",     "poke", "peek2",    "poke2",
    "peek4", "poke4", "memcpy", "memset",   "max",   "min",      "mid",  "flr",      "ceil",
    "cos",   "sin",   "atan2",  "srand",    "band",  "bor",      "bxor", "bnot",     "shl",
    "shr",   "lshr",  "rotl",   "rotr"};

}  // namespace

Scopes::Scopes(Chunk& chunk) {
  constexpr Position kPredeclared{.offset = 0, .hidden = true};
  enter_function(*chunk.main);
  chunk.environment = declare(kEnvironmentName, kPredeclared);
  chunk.environment->origin = Variable::Origin::kEnvironment;
  for (const std::string_view name : kLocalBuiltins) {
    Variable* builtin = declare(name, kPredeclared);
    builtin->origin = Variable::Origin::kBuiltin;
    chunk.builtins.push_back(builtin);
  }
}

void Scopes::enter_function(Function& function) {
  if (!functions_.empty()) function.parent = functions_.back().function;
  functions_.push_back({&function, {}});
  open();
}

void Scopes::leave_function() {
  close();
  functions_.pop_back();
}

void Scopes::open() { scope_starts_.push_back(active_.size()); }

void Scopes::close() {
  while (active_.size() > scope_starts_.back()) {
    by_name_[active_.back()->name].pop_back();
    active_.pop_back();
  }
  scope_starts_.pop_back();
}

Variable* Scopes::create(std::string_view name, Position position) {
  auto& variable = function().variables.emplace_back(std::make_unique<Variable>());
  variable->name = name;
  variable->position = position;
  variable->function = &function();
  return variable.get();
}

void Scopes::activate(Variable* variable) {
  active_.push_back(variable);
  by_name_[variable->name].push_back(variable);
}

Variable* Scopes::declare(std::string_view name, Position position) {
  Variable* variable = create(name, position);
  activate(variable);
  return variable;
}

Expression Scopes::resolve(std::string_view name, Position position) {
  if (Variable* variable = use(name)) return {position, LocalName{variable}};
  return {position, FreeName{std::string(name), use(kEnvironmentName)}};
}

Variable* Scopes::use(std::string_view name) {
  const auto found = by_name_.find(name);
  if (found == by_name_.end() || found->second.empty()) return nullptr;

  Variable* variable = found->second.back();
  variable->is_used = true;
  for (auto user = functions_.rbegin(); user->function != variable->function; ++user) {
    if (!user->captures.insert(variable).second) break;
    user->function->captures.push_back(variable);
    variable->is_captured = true;
  }
  return variable;
}

}  // namespace cw::syntax
