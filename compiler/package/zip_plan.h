// A zip whose files have their names, but have yet to be made. Making a program can take minutes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "compiler/toolchain/zip.h"

namespace cw::package {

struct PlannedFile {
  std::function<std::string()> make;
  toolchain::FileKind kind = toolchain::FileKind::kData;
};

using ZipPlan = std::map<std::string, PlannedFile>;  // By path.

inline PlannedFile data_file(std::string bytes) {
  return {[bytes = std::move(bytes)] { return bytes; }};
}

inline PlannedFile program_file(std::function<std::string()> build) {
  return {std::move(build), toolchain::FileKind::kExecutable};
}

inline toolchain::ZipContents make_files(const ZipPlan& plan) {
  toolchain::ZipContents files;
  for (const auto& [path, file] : plan) {
    files[path] = {file.make(), file.kind};
  }
  return files;
}

}  // namespace cw::package
