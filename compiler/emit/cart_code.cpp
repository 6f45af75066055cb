#include "compiler/emit/cart_code.h"

#include "compiler/emit/chunk_data.h"
#include "compiler/emit/function_writer.h"
#include "compiler/emit/signature.h"

namespace cw::emit {

std::string cart_code(const ir::Program& program, const Options& options) {
  ChunkData data(program);
  std::string prototypes;
  std::string functions;
  std::string measurements;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    const ir::Function& function = program.functions[id];
    if (!function.needs_entry && !function.is_called_directly) continue;
    const Signature signature(data, id);
    prototypes += signature.prototypes();
    measurements += signature.measurement();
    functions += FunctionWriter(data, id, options.line_directives).write();
  }
  if (options.line_directives) functions += "#line 1 \"constants\"\n";
  functions += "[[gnu::cold]] void measure_frames() {\n" + measurements + "}\n\n";
  return "namespace " + options.name_space +
         " {\n\nusing namespace cw;\nusing namespace cw::lua;\n\nnamespace {\n\n" +
         data.declarations() + prototypes + "\n" + functions + data.definitions() +
         "\n}  // namespace " + options.name_space + "\n";
}

}  // namespace cw::emit
