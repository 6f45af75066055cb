#include "compiler/emit/chunk_data.h"

#include <algorithm>

#include "compiler/emit/expression.h"
#include "compiler/emit/spelling.h"
#include "runtime/lua/string.h"

namespace cw::emit {
namespace {

using std::to_string;

std::string in_namespace(const std::string& name, const std::string& contents) {
  return contents.empty() ? "" : "namespace " + name + " {\n" + contents + "}\n\n";
}

std::string view_of(std::string_view bytes) {
  return "{" + string_literal(bytes) + ", " + to_string(bytes.size()) + "},\n";
}

std::string character_literal(char character) {
  const bool is_plain =
      character >= ' ' && character <= '~' && character != '\'' && character != '\\';
  return is_plain ? std::string{'\'', character, '\''} : to_string(static_cast<uint8_t>(character));
}

std::string builtin_name(ir::BuiltinId builtin) {
  return identifier(ir::builtins()[builtin].name, builtin);
}

std::string string_of(std::string_view text, const std::string& identifier) {
  if (text.size() != 1) return "text::" + identifier + ".string";
  return "single_bytes.of[" + character_literal(text.front()) + "].string";
}

std::string name_literal(ir::Name name) { return "Name{" + to_string(lua::index_of(name)) + "}"; }

bool is_root(const ir::Global& global) {
  const Representation representation = representation_of(global.kinds);
  return representation == Representation::kValue || representation == Representation::kTable;
}

}  // namespace

ChunkData::ChunkData(const ir::Program& program) : program_(program) {
  site(0);
  for (size_t index = 0; index < program.names.size(); ++index) {
    literal(program.names[index], static_cast<ir::Name>(index));
  }
}

std::string ChunkData::name(ir::Name name) {
  names_.insert(name);
  return "key::" + key_name(name);
}

std::string ChunkData::key_name(ir::Name name) const {
  return identifier(program_.names[lua::index_of(name)], lua::index_of(name));
}

// Gives the lua::String.
std::string ChunkData::literal(const std::string& text, ir::Name name) {
  constexpr size_t kShown = 16;
  const std::string fresh = identifier(std::string_view(text).substr(0, kShown), literals_.size());
  return string_of(text,
                   literals_.try_emplace(text, Literal{fresh, name}).first->second.identifier);
}

std::string ChunkData::string(uint32_t index) {
  return "value_of(" + literal(program_.strings[index]) + ")";
}

std::string ChunkData::closure(ir::FunctionId id) {
  closures_.insert(id);
  return "constants[closure::" + function(id) + "]";
}

std::string ChunkData::builtin(ir::BuiltinId builtin) {
  builtins_.insert(builtin);
  return "constants[builtin::" + builtin_name(builtin) + "]";
}

std::string ChunkData::shape(const std::vector<ir::Name>& layout) {
  if (layout.empty()) return "Shape::empty()";
  const size_t id = shapes_.try_emplace(layout, shapes_.size() + 1).first->second;
  for (const ir::Name field : layout) {
    if (field != ir::Name::kNone) name(field);
  }
  return "&layout_" + to_string(id) + ".shape";
}

std::string ChunkData::global(uint32_t index) {
  globals_.insert(index);
  return "global::" + identifier(program_.globals[index].name, index);
}

std::string ChunkData::site(ir::SiteId site, size_t count) {
  if (const ir::SiteId outer = program_.sites[site].inlined_at; outer != 0) this->site(outer);
  const auto [entry, is_new] = site_numbers_.try_emplace(site, sites_.size());
  for (ir::SiteId each = site; is_new && each < site + count; ++each) {
    sites_.push_back(each);
  }
  return to_string(entry->second);
}

std::string ChunkData::function(ir::FunctionId function) const {
  return identifier(program_.functions[function].name, function);
}

std::string ChunkData::entry_or_null(ir::FunctionId id) const {
  return program_.functions[id].needs_entry ? "entry::" + function(id) : "nullptr";
}

std::string ChunkData::global_declarations(size_t& root_count) const {
  std::string text;
  for (const uint32_t index : globals_) {
    const ir::Global& global = program_.globals[index];
    const std::string name = identifier(global.name, index);
    if (is_root(global)) {
      text += "constexpr Global& " + name + " = globals[" + to_string(root_count++) + "];\n";
    } else {
      text += std::string(type_name(representation_of(global.kinds))) + " " + name + ";\n";
    }
  }
  return text;
}

std::string ChunkData::literal_declarations() const {
  std::string longer;
  std::vector<std::string> named_bytes;
  for (const auto& [text, each] : literals_) {
    const bool is_named = each.name != ir::Name::kNone;
    if (text.size() == 1) {
      if (is_named)
        named_bytes.push_back("{" + character_literal(text[0]) + ", " + name_literal(each.name) +
                              "}");
      continue;
    }
    const std::string padded = text + std::string(lua::String::kPadding, '\0');
    const uint32_t hash = lua::String::hash_of({padded.data(), text.size()});
    std::vector<std::string> head = {to_string(text.size()), to_string(hash)};
    if (is_named) head.push_back(name_literal(each.name));
    longer += "constexpr Literal<" + head.front() + "> " + each.identifier + " = {{" +
              comma_separated(head) + "}, " + string_literal(text) + "};\n";
  }
  return "// Each string has its size, its hash and, if it is a key, its name.\n" +
         in_namespace("text", longer) + "constexpr SingleBytes single_bytes = {" +
         comma_separated(named_bytes) + "};\n\n";
}

std::string ChunkData::shape_declarations() const {
  std::string text;
  for (const auto& [layout, id] : shapes_) {
    std::vector<std::string> fields;
    for (const ir::Name field : layout) {
      fields.push_back(field == ir::Name::kNone ? "Name::kNone" : "key::" + key_name(field));
    }
    text += "constexpr ShapeLiteral<" + to_string(program_.names.size()) + ", " +
            to_string(layout.size()) + "> layout_" + to_string(id) + "(" + to_string(id) + ", {" +
            comma_separated(fields) + "});\n";
  }
  return text + "\n";
}

std::string ChunkData::declarations() const {
  size_t constant_count = 0;
  const auto number = [&](const std::set<uint32_t>& members, auto name_of) {
    std::string text;
    for (const uint32_t member : members) {
      text += "constexpr size_t " + name_of(member) + " = " + to_string(constant_count++) + ";\n";
    }
    return text;
  };
  std::string text = literal_declarations();
  text += in_namespace("closure", number(closures_, [this](uint32_t id) { return function(id); }));
  text += in_namespace("builtin", number(builtins_, builtin_name));

  std::string keys;
  for (const ir::Name name : names_) {
    keys += "constexpr Name " + key_name(name) + "{" + to_string(lua::index_of(name)) + "};\n";
  }
  text += in_namespace("key", keys) + shape_declarations();

  size_t root_count = 0;
  const std::string globals = global_declarations(root_count);
  const auto array = [](const std::string& declaration, size_t size) {
    return declaration + "[" + to_string(std::max<size_t>(size, 1)) + "];\n";
  };
  if (program_.has_environment) {
    text += "constexpr size_t kEnvironment = " + to_string(constant_count++) + ";\n";
    text += array("Value environment", program_.names.size());
  }
  text += array("Value constants", constant_count) + array("Global globals", root_count);
  return text + "\n" + in_namespace("global", globals);
}

std::string ChunkData::reset_function() const {
  std::string text = "[[gnu::cold]] void reset() {\n";
  for (const ir::FunctionId id : closures_) {
    text += "  constants[closure::" + function(id) + "] = constant_closure(" + entry_or_null(id) +
            ", " + to_string(id) + ");\n";
  }
  for (const ir::BuiltinId id : builtins_) {
    text +=
        "  constants[builtin::" + builtin_name(id) +
        "] = lib::first_class::value_of(lib::first_class::" + std::string(ir::builtins()[id].name) +
        "_entry);\n";
  }
  if (program_.has_environment)
    text += "  constants[kEnvironment] = lib::make_environment(environment);\n";
  return text + "}\n\n";
}

std::string ChunkData::transfer_function() const {
  std::string text = "[[gnu::cold]] void transfer_typed_globals(Transfer& transfer) {\n";
  for (const uint32_t index : globals_) {
    if (is_root(program_.globals[index])) continue;
    const std::string name = "global::" + identifier(program_.globals[index].name, index);
    text += "  " + name + " = transfer.value(" + name + ");\n";
  }
  return text + "}\n\n";
}

std::string ChunkData::string_table() const {
  std::string text = "constexpr const String* strings[] = {\n";
  for (const std::string& name : program_.names) {
    text += "&" + string_of(name, literals_.at(name).identifier) + ",\n";
  }
  for (const auto& [bytes, each] : literals_) {
    const bool is_listed = each.name != ir::Name::kNone || bytes == program_.names.front();
    if (!is_listed && bytes.size() != 1) text += "&" + string_of(bytes, each.identifier) + ",\n";
  }
  return text + "};\n\n";
}

std::string ChunkData::site_tables() const {
  std::map<std::string, size_t> numbers;
  std::string texts = "constexpr Text texts[] = {\n";
  const auto number = [&](const std::string& text) {
    const auto [entry, is_new] = numbers.try_emplace(text, numbers.size());
    if (is_new) texts += view_of(text);
    return to_string(entry->second);
  };
  number("");
  std::string sites = "constexpr Site sites[] = {\n";
  for (const ir::SiteId id : sites_) {
    const ir::Site& site = program_.sites[id];
    sites +=
        "{" +
        comma_separated({to_string(site.line), number(program_.files[site.file]),
                         number(program_.functions[site.function].name), number(site.operands[0]),
                         number(site.operands[1]), to_string(site_numbers_.at(site.inlined_at))}) +
        "},\n";
  }
  return texts + "};\n\n" + sites + "};\n\n";
}

std::string ChunkData::definitions() const {
  std::string text = reset_function() + transfer_function() + site_tables() + string_table();
  std::vector<std::string> bouncing = {"nullptr"};
  for (ir::FunctionId id = 0; id < program_.functions.size(); ++id) {
    if (!program_.functions[id].needs_entry || !program_.functions[id].bounces()) continue;
    bouncing.resize(id + 1, "nullptr");
    bouncing[id] = "bouncing_entry::" + function(id);
  }
  text += "constexpr Entry bouncing_entries[] = {" + comma_separated(bouncing) + "};\n\n";

  text += "}  // namespace\n\nextern const Chunk chunk;\n";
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
