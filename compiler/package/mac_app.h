#pragma once

#include <map>
#include <string>

#include "compiler/package/zip_plan.h"
#include "compiler/toolchain/target.h"

namespace cw::package {

// The files of TITLE.app, signed as a whole. `resources` go in beside the icon, by their names.
// `job` must outlive the plan.
ZipPlan mac_app(const toolchain::Job& job, const std::string& program,
                const std::map<std::string, std::string>& resources);

}  // namespace cw::package
