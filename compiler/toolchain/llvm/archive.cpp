#include "compiler/toolchain/llvm/archive.h"

#include <llvm/Object/ArchiveWriter.h>

#include <deque>

#include "compiler/cart/error.h"

namespace cw::toolchain {

std::string make_archive(const std::vector<std::string>& objects, ArchiveKind kind) {
  using llvm::object::Archive;
  std::deque<std::string> names;
  std::vector<llvm::NewArchiveMember> members;
  members.reserve(objects.size());
  for (const std::string& object : objects) {
    names.push_back(std::to_string(names.size()) + ".o");
    members.emplace_back(llvm::MemoryBufferRef(object, names.back()));
  }
  auto written =
      writeArchiveToBuffer(members, llvm::SymtabWritingMode::NormalSymtab,
                           kind == ArchiveKind::kGnu ? Archive::K_GNU : Archive::K_DARWIN,
                           /*Deterministic=*/true, /*Thin=*/false);
  if (!written) throw cart::CallError("cannot make a library: " + toString(written.takeError()));
  return (*written)->getBuffer().str();
}

}  // namespace cw::toolchain
