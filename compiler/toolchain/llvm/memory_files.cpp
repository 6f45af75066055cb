#include "compiler/toolchain/llvm/memory_files.h"

#include <fcntl.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <sys/mman.h>
#include <unistd.h>

#include <future>

#include "compiler/cart/error.h"
#include "runtime/host/files/file_system.h"

namespace cw::toolchain {
namespace {

std::string path_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

[[noreturn]] void fail() {
  throw cart::CallError("cannot write " + host::describe_failure("a file in memory"));
}

std::string read_to_end(int descriptor) {
  llvm::SmallString<0> bytes;
  llvm::cantFail(llvm::sys::fs::readNativeFileToEOF(descriptor, bytes));
  return std::string(bytes);
}

}  // namespace

MemoryFile::MemoryFile(std::string_view bytes)
    : descriptor_(memfd_create("cartwright", MFD_CLOEXEC)) {
  if (descriptor_ < 0) fail();
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) fail();
    bytes.remove_prefix(written);
  }
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const { return path_of(descriptor_); }

void MemoryFile::share() const { fcntl(descriptor_, F_SETFD, 0); }

// A pipe, since both libraries would put a temporary file beside a regular one.
std::string capture(const std::function<void(const std::string& path)>& write) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail();
  const auto close_reading_end = llvm::make_scope_exit([&] { close(ends[0]); });
  std::future<std::string> bytes = std::async(std::launch::async, read_to_end, ends[0]);
  {
    const auto close_writing_end = llvm::make_scope_exit([&] { close(ends[1]); });
    write(path_of(ends[1]));
  }
  return bytes.get();
}

}  // namespace cw::toolchain
