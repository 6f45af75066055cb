#include "compiler/emit/cart_code.h"

#include <optional>
#include <utility>

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/function_code.h"
#include "compiler/emit/parts.h"
#include "compiler/emit/signature.h"
#include "compiler/emit/spelling.h"

namespace cw::emit {
namespace {

Functions write_functions(ChunkData& data, const Options& options) {
  Functions functions;
  for (ir::FunctionId id = 0; id < data.program().functions.size(); ++id) {
    if (data.program().functions[id].is_called()) functions[id] = function_code(data, id, options);
  }
  return functions;
}

// `inner` is for the cart's own use, and `outer` for the runtime's.
std::string in_cart_namespace(const Unit& unit, const Options& options, const std::string& inner,
                              const std::string& outer = "") {
  std::string text = "namespace " + options.name_space + " {\n\n";
  text += "using namespace cw;\nusing namespace cw::lua;\n\n";
  if (unit.is_whole()) {
    text += "namespace {\n\n" + inner + "}  // namespace\n\n";
  } else {
    text += "#pragma GCC visibility push(hidden)\n\n" + inner + "#pragma GCC visibility pop\n\n";
  }
  return text + outer + "\n}  // namespace " + options.name_space + "\n";
}

// The unit that has the chunk.
std::string main_unit(const ChunkData& data, const Functions& functions, const Unit& unit,
                      const Options& options) {
  Prototypes prototypes;
  std::string definitions;
  Documents measurements;
  for (const auto& [id, code] : functions) {
    const Signature signature(data, id);
    signature.declare(prototypes, unit);
    if (std::optional<Document> measurement = signature.measurement())
      measurements.push_back(std::move(*measurement));
    if (unit.is_whole()) definitions += code.direct + code.entries;
  }
  if (options.line_directives) definitions += "#line 1 \"constants\"\n";
  definitions += cold_function("measure_frames", measurements);
  const std::string inner =
      data.declarations(unit) + prototypes.text() + definitions + data.definitions();
  return in_cart_namespace(unit, options, inner, data.chunk());
}

std::string code_unit(const ChunkData& data, const Functions& functions, const Part& part,
                      const Options& options) {
  const Unit unit = Unit::of_code(part.mentions);
  Prototypes prototypes;
  for (const ir::FunctionId id : part.mentions.functions) {
    Signature(data, id).declare(prototypes, unit, part.copied.contains(id));
  }
  std::string text = data.declarations(unit) + prototypes.text();
  for (const ir::FunctionId id : part.copied) {
    text += functions.at(id).direct;
  }
  for (const ir::FunctionId id : part.own) {
    text += functions.at(id).direct + functions.at(id).entries;
  }
  return in_cart_namespace(unit, options, text);
}

}  // namespace

std::string cart_code(const ir::Program& program, const Options& options) {
  ChunkData data(program, options.numbers_functions, SiteNumbers::kConsecutive);
  return main_unit(data, write_functions(data, options), Unit::whole(), options);
}

DividedCode divided_cart_code(const ir::Program& program, const Options& options) {
  if (!is_worth_dividing(program)) return {cart_code(program, options), {}};
  ChunkData data(program, options.numbers_functions, SiteNumbers::kByFunctionName);
  const Functions functions = write_functions(data, options);
  DividedCode code = {main_unit(data, functions, Unit::of_data(), options), {}};
  for (const Part& part : divide(data, functions)) {
    code.parts.push_back(code_unit(data, functions, part, options));
  }
  return code;
}

}  // namespace cw::emit
