#include "compiler/toolchain/llvm/freestanding.h"

namespace cw::toolchain {

Arguments portable_headers(std::string_view target) {
  const Path c_headers = "/usr/include/newlib";
  require_toolchain(target, {c_headers / "string.h", c_headers / "c++"});
  const Path cpp_headers = versioned_folder(c_headers / "c++");
  return {
      "-nostdlibinc", "-cxx-isystem", cpp_headers, "-cxx-isystem", cpp_headers / "arm-none-eabi",
      "-idirafter",   c_headers,      "-I",        source_folder()};
}

Path versioned_folder(const Path& folder) { return *std::filesystem::directory_iterator(folder); }

Arguments compile_library(const Job& job, const Arguments& machine, const ScratchFolder& scratch) {
  const auto compile_source = [&](const Arguments& source) { return compile(machine + source); };
  const Arguments runtime =
      compile_runtime({}, compilation_key("", machine), compile_source, scratch);
  const Arguments flags = machine + cart_flags(job);
  // A firmware's RAM can be changed without compiling the cart again.
  const std::string cart = cached(library_key(job, machine).add("cart"), [&] {
    return compile(flags + Arguments{kCartPath}, {{kCartPath, job.source}});
  });
  return Arguments{scratch.write("cart.o", cart)} + runtime;
}

CacheKey library_key(const Job& job, const Arguments& machine) {
  return compilation_key(job.source, machine + cart_flags(job)).add(runtime_sources_key().hex());
}

}  // namespace cw::toolchain
