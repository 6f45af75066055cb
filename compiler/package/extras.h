// The author's own files, which go in every zip beside the game.
#pragma once

#include <string>
#include <vector>

#include "compiler/package/zip_plan.h"

namespace cw::package {

// Each file under its own name, and each folder with all that is in it. Throws cart::CallError.
toolchain::ZipContents read_extras(const std::vector<std::string>& paths);

// Throws cart::CallError if a name is taken, on a system that ignores case or on any other.
// `extras` must outlive the plan.
void add_extras(ZipPlan& plan, const toolchain::ZipContents& extras);

}  // namespace cw::package
