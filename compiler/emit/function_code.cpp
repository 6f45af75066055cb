#include "compiler/emit/function_code.h"

#include <utility>

#include "compiler/emit/annotations.h"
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

}  // namespace

FunctionCode function_code(ChunkData& data, ir::FunctionId id, const Options& options) {
  data.begin_function(id);
  WrittenFunction written = FunctionWriter(data, id, options.traces_guards).write();
  const Statements body = body_of(std::move(written.nodes), written.variables);

  Annotations annotations(data.program(), id, options, body);
  // A #line numbers only the line after it, so each statement must then be one line.
  const size_t columns = options.line_directives ? kUnlimitedColumns : kColumns;
  const Signature signature(data, id, columns);
  std::string direct =
      written.data + annotations.heading() + signature.body_opening() + written.prologue;
  const auto annotate = [&](const Origin& origin) { return annotations.annotate(origin); };
  direct += print(body, written.variables, annotate, columns);
  direct += annotations.rest() + "}\n\n";
  direct += annotations.line_directive(data.program().functions[id].site);
  return {direct + signature.checked_wrapper(), signature.entries(), data.mentions()};
}

}  // namespace cw::emit
