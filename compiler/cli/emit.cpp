#include <cstdio>
#include <filesystem>

#include "compiler/cli/commands.h"
#include "compiler/toolchain/files.h"
#include "compiler/toolchain/project.h"

namespace cw::cli {
namespace {

std::string make_path(const std::string& path) {
  std::string escaped;
  for (const char c : std::filesystem::absolute(path).generic_string()) {
    if (c == ' ' || c == '#') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

std::string make_rule(const std::string& output, const std::vector<std::string>& inputs) {
  std::string rule = make_path(output) + ":";
  for (const std::string& input : inputs) {
    rule += " \\\n  " + make_path(input);
  }
  return rule + "\n";
}

}  // namespace

void emit_source(const CompileOptions& options, const std::string& output,
                 const std::string& depfile) {
  const Translation translation = translate(options);
  std::fputs(translation.companions.c_str(), stderr);
  if (output == "-" || output.ends_with(".cpp")) {
    toolchain::replace_file(output, translation.source);
  } else {
    toolchain::write_project(output, translation.name, translation.source);
  }
  if (!depfile.empty()) toolchain::replace_file(depfile, make_rule(output, translation.inputs));
}

}  // namespace cw::cli
