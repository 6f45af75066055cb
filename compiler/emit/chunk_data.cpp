#include "compiler/emit/chunk_data.h"

#include <optional>

#include "runtime/lua/string.h"

namespace cw::emit {

using std::to_string;

ChunkData::ChunkData(const ir::Program& program, bool numbers_functions, SiteNumbers site_numbers)
    : program_(program),
      site_numbers_(site_numbers),
      shapes_(program, [this](ir::Name name) { return key_name(name); }),
      sites_(program) {
  name_functions(numbers_functions);
  // The cart's names follow the runtime's, but claim identifiers first, so that they need no
  // suffix.
  Names keys;
  keys_.resize(program.names.size());
  for (size_t i = 0; i < keys_.size(); ++i) {
    const size_t index = (i + std::size(lua::kRuntimeNames)) % keys_.size();
    const std::string& text = program.names[index];
    keys_[index] = keys.claim(text.starts_with("__") ? "meta" + text : text);
    add_literal(text, static_cast<ir::Name>(index));
  }
}

// A method is named after its table too, since carts give many tables an `update`.
void ChunkData::name_functions(bool numbers_them) {
  Names names(Names::Use::kHidesRuntime);
  functions_.resize(program_.functions.size());
  for (const bool is_called : {true, false}) {
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      const ir::Function& function = program_.functions[id];
      if (function.is_called() != is_called) continue;
      const std::string name = function.holder + " " + function.name;
      if (!numbers_them) {
        functions_[id] = names.claim(name);
        continue;
      }
      functions_[id] = plain_identifier(name) + "_" + to_string(id);
      if (function.piece_of) functions_[id] += "_" + to_string(*function.piece_of);
    }
  }
}

// A few builtins differ only in their underscores.
std::string ChunkData::builtin_name(ir::BuiltinId builtin) {
  const std::string_view name = ir::builtins()[builtin].name;
  const std::string plain = Names().claim(name);
  return name.starts_with('_') ? plain_identifier(name) + "_" + to_string(builtin) : plain;
}

std::string ChunkData::character_literal(char character) {
  const bool is_plain =
      character >= ' ' && character <= '~' && character != '\'' && character != '\\';
  return is_plain ? std::string{'\'', character, '\''} : to_string(static_cast<uint8_t>(character));
}

uint32_t ChunkData::hash_of(const std::string& text) {
  const std::string padded = text + std::string(lua::String::kPadding, '\0');
  return lua::String::hash_of({padded.data(), text.size()});
}

// Thirty bits, so that a function's site numbers can count up from it.
uint32_t ChunkData::name_hash(ir::FunctionId id) const { return hash_of(function(id)) << 2 >> 2; }

void ChunkData::begin_function(ir::FunctionId id) {
  mentions_ = {.symbols = {}, .functions = {id}, .callees = {}};
  const bool is_consecutive = site_numbers_ == SiteNumbers::kConsecutive;
  sites_.begin_function(is_consecutive ? std::nullopt : std::optional(name_hash(id)));
}

void ChunkData::note_call(ir::FunctionId id) {
  mentions_.functions.insert(id);
  mentions_.callees.insert(id);
}

std::string ChunkData::mention(std::string symbol) {
  mentions_.symbols.insert(symbol);
  return symbol;
}

void ChunkData::add_literal(const std::string& text, ir::Name name) {
  constexpr size_t kShown = 24;
  const auto [entry, is_new] = literals_.try_emplace(text, Literal{"", name});
  if (is_new && text.size() != 1)
    entry->second.identifier =
        literal_names_.claim(text.empty() ? "empty" : text.substr(0, kShown));
}

// Gives the lua::Literal.
std::string ChunkData::literal(const std::string& text) const {
  if (text.size() != 1) return "text::" + literals_.at(text).identifier;
  return "single_bytes.of[" + character_literal(text.front()) + "]";
}

std::string ChunkData::string_object(uint32_t index) {
  add_literal(program_.strings[index]);
  return mention(literal(program_.strings[index]));
}

std::string ChunkData::closure(ir::FunctionId id) {
  closures_.insert(id);
  numbered_functions_.insert(id);
  return mention("constants") + "[" + mention("closure::" + function(id)) + "]";
}

std::string ChunkData::builtin(ir::BuiltinId builtin) {
  builtins_.insert(builtin);
  return mention("constants") + "[" + mention("builtin::" + builtin_name(builtin)) + "]";
}

std::string ChunkData::shape(uint32_t constructor) {
  if (program_.constructors[constructor].layout.empty()) return "Shape::empty()";
  return "&" + mention(shapes_.literal(constructor)) + ".shape";
}

std::string ChunkData::capture(ir::FunctionId id, uint32_t index) {
  std::vector<std::string>& claimed = captures_[id];
  Names names;
  for (size_t i = claimed.size(); i < program_.functions[id].captures.size(); ++i) {
    claimed.push_back(names.claim(program_.functions[id].captures[i]));
  }
  return mention("captured_by::" + function(id)) + "::" + claimed[index];
}

std::string ChunkData::function_number(ir::FunctionId id) {
  numbered_functions_.insert(id);
  return mention("function_id::" + function(id));
}

std::string ChunkData::entry_or_null(ir::FunctionId id) const {
  return program_.functions[id].needs_entry ? "entry::" + function(id) : "nullptr";
}

std::string ChunkData::entry(ir::FunctionId id) {
  if (program_.functions[id].needs_entry) mentions_.functions.insert(id);
  return entry_or_null(id);
}

std::string ChunkData::global(uint32_t index) {
  const auto [known, is_new] = globals_.try_emplace(index);
  if (is_new) known->second = global_names_.claim(program_.globals[index].name);
  return mention("global::" + known->second);
}

std::string ChunkData::environment() { return mention("constants") + "[kEnvironment]"; }

std::string ChunkData::environment_slot(ir::Name name) {
  return mention("environment") + "[index_of(" + this->name(name) + ")]";
}

}  // namespace cw::emit
