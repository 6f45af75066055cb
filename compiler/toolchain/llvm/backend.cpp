#include "compiler/toolchain/backend.h"

#include <clang/Basic/Version.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include "compiler/toolchain/firmware.h"
#include "compiler/toolchain/llvm/memory_files.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {

std::string content_hash(std::string_view bytes) {
  const llvm::XXH128_hash_t words = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::toHex({reinterpret_cast<const char*>(&words), sizeof words}, /*LowerCase=*/true);
}

std::string_view built_in_compiler_version() { return CLANG_VERSION_STRING; }

// Started from memory, the program does not mind a cache that is full, read-only or being pruned.
void play(std::string_view program, const Arguments& words) {
  const MemoryFile file(program);
  become(file.path(), words);
}

void play_firmware(std::string_view firmware, const Arguments& options) {
  const MemoryFile file(firmware);
  file.share();
  const Arguments player = firmware_player(file.path());
  become(player.front(), player + options);
}

}  // namespace cw::toolchain
