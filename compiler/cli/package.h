// The `package` command: a zip for each platform, ready to upload.
#pragma once

#include <string>
#include <vector>

#include "compiler/cli/pipeline.h"

namespace cw::cli {

// An empty one is an option that was not given.
struct PackageOptions {
  std::vector<std::string> targets;
  std::vector<std::string> extras;
  std::string icon;
  std::string save_folder;
  std::string version = "1.0.0";
};

// Writes every zip in `folder`, or none.
void package_game(CompileOptions compile_options, const PackageOptions& options,
                  const std::string& folder);

}  // namespace cw::cli
