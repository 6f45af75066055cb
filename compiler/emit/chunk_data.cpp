#include "compiler/emit/chunk_data.h"

#include <algorithm>

#include "compiler/emit/representation.h"
#include "compiler/emit/spelling.h"
#include "runtime/lua/string.h"

namespace cw::emit {
namespace {

using std::to_string;

std::string view_of(std::string_view bytes) {
  return "{" + string_literal(bytes) + ", " + to_string(bytes.size()) + "},\n";
}

std::string character_literal(char character) {
  const bool is_plain =
      character >= ' ' && character <= '~' && character != '\'' && character != '\\';
  return is_plain ? std::string{'\'', character, '\''} : to_string(static_cast<uint8_t>(character));
}

// A few builtins differ only in their underscores.
std::string builtin_name(ir::BuiltinId builtin) {
  const std::string_view name = ir::builtins()[builtin].name;
  const std::string plain = Names().claim(name);
  return name.starts_with('_') ? plain_identifier(name) + "_" + to_string(builtin) : plain;
}

std::string literal_of(std::string_view text, const std::string& identifier) {
  if (text.size() != 1) return "text::" + identifier;
  return "single_bytes.of[" + character_literal(text.front()) + "]";
}

std::string name_literal(ir::Name name) { return "Name{" + to_string(lua::index_of(name)) + "}"; }

bool is_root(const ir::Global& global) {
  const Representation representation = representation_of(global.kinds);
  return representation == Representation::kValue || representation == Representation::kTable;
}

}  // namespace

ChunkData::ChunkData(const ir::Program& program, bool numbers_functions)
    : program_(program), shapes_(program, [this](ir::Name name) { return key_name(name); }) {
  site(0);
  name_functions(numbers_functions);
  // The cart's own names come after the runtime's, and are the ones to keep plain.
  Names keys;
  keys_.resize(program.names.size());
  for (size_t i = 0; i < keys_.size(); ++i) {
    const size_t index = (i + std::size(lua::kRuntimeNames)) % keys_.size();
    const std::string& text = program.names[index];
    keys_[index] = keys.claim(text.starts_with("__") ? "meta" + text : text);
    literal(text, static_cast<ir::Name>(index));
  }
}

// A method is named after its table too, for carts give many tables an `update`.
void ChunkData::name_functions(bool numbers_them) {
  Names names(Names::Use::kHidesRuntime);
  functions_.resize(program_.functions.size());
  for (const bool is_called : {true, false}) {
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      const ir::Function& function = program_.functions[id];
      if (function.is_called() != is_called) continue;
      const std::string name = function.holder + " " + function.name;
      functions_[id] =
          numbers_them ? plain_identifier(name) + "_" + to_string(id) : names.claim(name);
    }
  }
}

// Gives the lua::Literal.
std::string ChunkData::literal(const std::string& text, ir::Name name) {
  constexpr size_t kShown = 24;
  const auto [entry, is_new] = literals_.try_emplace(text, Literal{"", name});
  if (is_new && text.size() != 1)
    entry->second.identifier =
        literal_names_.claim(text.empty() ? "empty" : text.substr(0, kShown));
  return literal_of(text, entry->second.identifier);
}

std::string ChunkData::string(uint32_t index) {
  return literal(program_.strings[index]) + ".value()";
}

std::string ChunkData::closure(ir::FunctionId id) {
  closures_.insert(id);
  numbered_functions_.insert(id);
  return "constants[closure::" + function(id) + "]";
}

std::string ChunkData::builtin(ir::BuiltinId builtin) {
  builtins_.insert(builtin);
  return "constants[builtin::" + builtin_name(builtin) + "]";
}

std::string ChunkData::capture(ir::FunctionId id, uint32_t index) {
  std::vector<std::string>& claimed = captures_[id];
  Names names;
  for (size_t i = claimed.size(); i < program_.functions[id].captures.size(); ++i) {
    claimed.push_back(names.claim(program_.functions[id].captures[i]));
  }
  return "captured_by::" + function(id) + "::" + claimed[index];
}

std::string ChunkData::function_number(ir::FunctionId id) {
  numbered_functions_.insert(id);
  return "function_id::" + function(id);
}

std::string ChunkData::global(uint32_t index) {
  const auto [entry, is_new] = globals_.try_emplace(index);
  if (is_new) entry->second = global_names_.claim(program_.globals[index].name);
  return "global::" + entry->second;
}

std::string ChunkData::site(ir::SiteId site, size_t count) {
  if (const ir::SiteId outer = program_.sites[site].inlined_at; outer != 0) this->site(outer);
  const auto [entry, is_new] = site_numbers_.try_emplace(site, sites_.size());
  for (ir::SiteId each = site; is_new && each < site + count; ++each) {
    sites_.push_back(each);
  }
  return to_string(entry->second);
}

std::string ChunkData::entry_or_null(ir::FunctionId id) const {
  return program_.functions[id].needs_entry ? "entry::" + function(id) : "nullptr";
}

std::string ChunkData::global_declarations(size_t& root_count) const {
  std::string text;
  for (const auto& [index, name] : globals_) {
    const ir::Global& global = program_.globals[index];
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

std::string ChunkData::key_declarations() const {
  std::string text;
  for (size_t index = 1; index < keys_.size(); ++index) {
    text += "constexpr Name " + keys_[index] + "{" + to_string(index) + "};\n";
  }
  return in_namespace("key", text);
}

std::string ChunkData::function_declarations() const {
  std::vector<std::string> numbers;
  for (const ir::FunctionId id : numbered_functions_) {
    numbers.push_back(function(id) + " = " + to_string(id));
  }
  std::string text = enumeration("function_id", numbers);
  for (const auto& [id, names] : captures_) {
    text += enumeration("captured_by::" + function(id), names);
  }
  return text;
}

std::string ChunkData::declarations() const {
  size_t constant_count = 0;
  const auto number = [&](const std::set<uint32_t>& members, auto name_of) {
    std::vector<std::string> enumerators;
    for (const uint32_t member : members) {
      enumerators.push_back(name_of(member) + " = " + to_string(constant_count++));
    }
    return enumerators;
  };
  std::string text = literal_declarations() + key_declarations() + shapes_.declarations() +
                     function_declarations();
  text += enumeration("closure", number(closures_, [this](uint32_t id) { return function(id); }));
  text += enumeration("builtin", number(builtins_, builtin_name));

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
            ", function_id::" + function(id) + ");\n";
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
  for (const auto& [index, name] : globals_) {
    if (is_root(program_.globals[index])) continue;
    text += "  global::" + name + " = transfer.value(global::" + name + ");\n";
  }
  return text + "}\n\n";
}

std::string ChunkData::string_table() const {
  std::string text = "constexpr const String* strings[] = {\n";
  for (const std::string& name : program_.names) {
    text += "&" + literal_of(name, literals_.at(name).identifier) + ".string,\n";
  }
  for (const auto& [bytes, each] : literals_) {
    const bool is_listed = each.name != ir::Name::kNone || bytes == program_.names.front();
    if (!is_listed && bytes.size() != 1)
      text += "&" + literal_of(bytes, each.identifier) + ".string,\n";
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
