// What goes in the zip for each platform. A zip has no folder of its own around its files, since
// itch.io and Steam take its top level as the game's.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/toolchain/target.h"
#include "compiler/toolchain/zip.h"

namespace cw::package {

struct Platform {
  std::string_view name;
  void (*require_toolchain)();
  // `job` has a release. `program` is a portable file name.
  toolchain::ZipContents (*contents)(const toolchain::Job& job, const std::string& program);
};

std::span<const Platform> platforms();

}  // namespace cw::package
