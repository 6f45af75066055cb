// The C++ for what a chunk's functions have asked for.

#include <algorithm>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/representation.h"
#include "compiler/emit/spelling.h"

namespace cw::emit {
namespace {

using std::to_string;

std::string name_literal(ir::Name name) { return "Name{" + to_string(lua::index_of(name)) + "}"; }

bool is_root(const ir::Global& global) {
  const Representation representation = representation_of(global.kinds);
  return representation == Representation::kValue || representation == Representation::kTable;
}

std::string array_variable(const Unit& unit, const std::string& declarator, size_t size) {
  return unit.variable(declarator + "[" + to_string(std::max<size_t>(size, 1)) + "]");
}

}  // namespace

std::string ChunkData::literal_declarations(const Unit& unit) const {
  std::string longer;
  Documents named_bytes;
  for (const auto& [text, each] : literals_) {
    const bool is_named = each.name != ir::Name::kNone;
    if (text.size() == 1) {
      if (is_named)
        named_bytes.emplace_back("{" + character_literal(text[0]) + ", " + name_literal(each.name) +
                                 "}");
      continue;
    }
    if (!unit.needs(literal(text))) continue;
    std::vector<std::string> head = {to_string(text.size()), to_string(hash_of(text))};
    if (is_named) head.push_back(name_literal(each.name));
    const Document members = in_braces({"{" + comma_separated(head) + "}", string_literal(text)});
    longer += unit.constant("Literal<" + head.front() + "> " + each.identifier, " = " + members);
  }
  return "// Each string has its size, its hash and, if it is a key, its name.\n" +
         in_namespace("text", longer) +
         unit.constant("SingleBytes single_bytes", " = " + in_braces(named_bytes)) + "\n";
}

std::string ChunkData::key_declarations(const Unit& unit) const {
  std::string text;
  for (size_t index = 1; index < keys_.size(); ++index) {
    if (unit.needs("key::" + keys_[index]))
      text += "constexpr Name " + keys_[index] + "{" + to_string(index) + "};\n";
  }
  return in_namespace("key", text);
}

std::string ChunkData::function_declarations(const Unit& unit) const {
  std::vector<std::string> numbers;
  for (const ir::FunctionId id : numbered_functions_) {
    if (unit.needs("function_id::" + function(id)))
      numbers.push_back(function(id) + " = " + to_string(id));
  }
  std::string text = enumeration("function_id", numbers);
  for (const auto& [id, names] : captures_) {
    const std::string name_space = "captured_by::" + function(id);
    if (unit.needs(name_space)) text += enumeration(name_space, names);
  }
  return text;
}

std::string ChunkData::constant_declarations(const Unit& unit) const {
  std::string text;
  size_t count = 0;
  if (program_.has_environment) {
    text += "constexpr size_t kEnvironment = " + to_string(count++) + ";\n";
    if (unit.needs("environment"))
      text += array_variable(unit, "Value environment", program_.names.size());
  }
  const auto enumerate = [&](const std::string& name_space, const std::set<uint32_t>& members,
                             auto name_of) {
    std::vector<std::string> enumerators;
    for (const uint32_t member : members) {
      if (unit.needs(name_space + "::" + name_of(member)))
        enumerators.push_back(name_of(member) + " = " + to_string(count));
      ++count;
    }
    text += enumeration(name_space, enumerators);
  };
  enumerate("closure", closures_, [this](uint32_t id) { return function(id); });
  enumerate("builtin", builtins_, builtin_name);
  return unit.needs("constants") ? text + array_variable(unit, "Value constants", count) : text;
}

std::string ChunkData::global_declarations(const Unit& unit) const {
  std::string text;
  size_t root_count = 0;
  for (const auto& [index, name] : globals_) {
    const ir::Global& global = program_.globals[index];
    const std::string type(type_name(representation_of(global.kinds)));
    const std::string declaration =
        is_root(global) ? unit.alias("Global& " + name, "globals[" + to_string(root_count++) + "]")
                        : unit.variable(type + " " + name);
    if (unit.needs("global::" + name)) text += declaration;
  }
  return array_variable(unit, "Global globals", root_count) + "\n" + in_namespace("global", text);
}

std::string ChunkData::declarations(const Unit& unit) const {
  return literal_declarations(unit) + key_declarations(unit) + shapes_.declarations(unit) +
         function_declarations(unit) + constant_declarations(unit) + global_declarations(unit);
}

std::string ChunkData::reset_function() const {
  Documents statements;
  const auto assign = [&](const std::string& index, const Document& value) {
    statements.push_back(hanging("constants[" + index + "] = ", value));
  };
  for (const ir::FunctionId id : closures_) {
    assign(
        "closure::" + function(id),
        "constant_closure" + in_parentheses({entry_or_null(id), "function_id::" + function(id)}));
  }
  for (const ir::BuiltinId id : builtins_) {
    const std::string entry =
        "lib::first_class::" + std::string(ir::builtins()[id].name) + "_entry";
    assign("builtin::" + builtin_name(id), "lib::first_class::value_of" + in_parentheses({entry}));
  }
  if (program_.has_environment) assign("kEnvironment", "lib::make_environment(environment)");
  return cold_function("reset", statements);
}

std::string ChunkData::transfer_function() const {
  std::string text = "[[gnu::cold]] void transfer_typed_globals(Transfer& transfer) {\n";
  for (const auto& [index, name] : globals_) {
    if (is_root(program_.globals[index])) continue;
    text += hanging("global::" + name + " = ", "transfer.value(global::" + name + ");").lines(2);
  }
  return text + "}\n\n";
}

std::string ChunkData::string_table() const {
  std::vector<std::string> strings;
  strings.reserve(program_.names.size() + literals_.size());
  for (const std::string& name : program_.names) {
    strings.push_back("&" + literal(name) + ".string");
  }
  for (const auto& [bytes, each] : literals_) {
    const bool is_listed = each.name != ir::Name::kNone || bytes == program_.names.front();
    if (!is_listed && bytes.size() != 1) strings.push_back("&" + literal(bytes) + ".string");
  }
  return array_definition("constexpr const String* strings", strings);
}

std::string ChunkData::definitions() const {
  std::string text = reset_function() + transfer_function() + sites_.definitions() + string_table();
  std::vector<std::string> bouncing = {"nullptr"};
  for (ir::FunctionId id = 0; id < program_.functions.size(); ++id) {
    if (!program_.functions[id].needs_entry || !program_.functions[id].bounces()) continue;
    bouncing.resize(id + 1, "nullptr");
    bouncing[id] = "bouncing_entry::" + function(id);
  }
  return text + array_definition("constexpr Entry bouncing_entries", bouncing);
}

std::string ChunkData::chunk() const {
  std::string text = "extern const Chunk chunk;\n";
  text += "constinit const Chunk chunk = {\n    .strings = strings,\n";
  text += "    .name_count = " + to_string(program_.names.size()) + ",\n";
  text += "    .single_bytes = &single_bytes,\n";
  text += "    .constants = constants,\n    .globals = globals,\n";
  text +=
      program_.has_environment ? "    .environment = environment,\n" : "    .environment = {},\n";
  text += "    .bouncing_entries = bouncing_entries,\n    .sites = sites,\n    .texts = texts,\n";
  text += "    .measure_frames = measure_frames,\n";
  text += "    .transfer_typed_globals = transfer_typed_globals,\n";
  return text + "    .reset = reset,\n    .main = " + entry_or_null(ir::kMain) + ",\n};\n";
}

}  // namespace cw::emit
