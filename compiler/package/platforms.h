// What goes in the zip for each platform. A zip has no folder of its own around its files, since
// itch.io and Steam take its top level as the game's.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/package/zip_plan.h"
#include "compiler/toolchain/target.h"

namespace cw::package {

struct Platform {
  std::string_view name;
  void (*require_toolchain)();
  // `job` has a release, and must outlive the plan. `program` is a portable file name.
  ZipPlan (*plan)(const toolchain::Job& job, const std::string& program);
};

std::span<const Platform> platforms();

}  // namespace cw::package
