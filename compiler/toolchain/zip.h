#pragma once

#include <map>
#include <string>

#include "compiler/toolchain/files.h"

namespace cw::toolchain {

struct ZipEntry {
  std::string bytes;
  FileKind kind = FileKind::kData;
};

using ZipContents = std::map<std::string, ZipEntry>;  // By path.

// The same files always give the same bytes.
std::string make_zip(const ZipContents& files);

}  // namespace cw::toolchain
