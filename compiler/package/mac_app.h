#pragma once

#include <map>
#include <string>

#include "compiler/toolchain/target.h"
#include "compiler/toolchain/zip.h"

namespace cw::package {

// The files of TITLE.app, signed as a whole. `resources` go in beside the icon, by their names.
toolchain::ZipContents mac_app(const toolchain::Job& job, const std::string& program,
                               const std::map<std::string, std::string>& resources);

}  // namespace cw::package
