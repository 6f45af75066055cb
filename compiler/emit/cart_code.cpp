#include "compiler/emit/cart_code.h"

#include <utility>

#include "compiler/emit/annotations.h"
#include "compiler/emit/chunk_data.h"
#include "compiler/emit/conditions.h"
#include "compiler/emit/declarations.h"
#include "compiler/emit/folding.h"
#include "compiler/emit/function_writer.h"
#include "compiler/emit/local_names.h"
#include "compiler/emit/printer.h"
#include "compiler/emit/signature.h"
#include "compiler/emit/structure.h"

namespace cw::emit {
namespace {

Statements body_of(Nodes nodes, Variables& variables) {
  const auto fold = [&] {
    for (Node& node : nodes) {
      fold_temporaries(node.statements, variables);
    }
  };
  count_mentions(nodes, variables);
  fold();
  join_conditions(nodes, variables);
  fold();
  Statements body = structure(std::move(nodes));
  declare_variables(body, variables);
  name_variables(body, variables);
  return body;
}

std::string function_code(ChunkData& data, ir::FunctionId id, const Options& options) {
  WrittenFunction written = FunctionWriter(data, id, options.traces_guards).write();
  const Statements body = body_of(std::move(written.nodes), written.variables);

  Annotations annotations(data.program(), id, options, body);
  const Signature signature(data, id);
  std::string code = annotations.heading() + signature.body_opening() + written.prologue;
  code += print(body, written.variables,
                [&](const Origin& origin) { return annotations.annotate(origin); });
  return code + annotations.rest() + "}\n\n" +
         annotations.line_directive(data.program().functions[id].site) + signature.wrappers();
}

}  // namespace

std::string cart_code(const ir::Program& program, const Options& options) {
  ChunkData data(program, options.numbers_functions);
  std::string prototypes;
  std::string functions;
  std::string measurements;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    if (!program.functions[id].is_called()) continue;
    const Signature signature(data, id);
    prototypes += signature.prototypes();
    measurements += signature.measurement();
    functions += function_code(data, id, options);
  }
  if (options.line_directives) functions += "#line 1 \"constants\"\n";
  functions += "[[gnu::cold]] void measure_frames() {\n" + measurements + "}\n\n";
  return "namespace " + options.name_space +
         " {\n\nusing namespace cw;\nusing namespace cw::lua;\n\nnamespace {\n\n" +
         data.declarations() + prototypes + "\n" + functions + data.definitions() +
         "\n}  // namespace " + options.name_space + "\n";
}

}  // namespace cw::emit
