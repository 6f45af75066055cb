// What the targets share: the flags for a cart's code, and compiling and linking through the cache.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "compiler/cart/error.h"
#include "compiler/toolchain/cache.h"
#include "compiler/toolchain/target.h"

namespace cw::toolchain {

Arguments operator+(Arguments first, const Arguments& second);

// The words of a list from config.h.
Arguments split_list(std::string_view list);

enum class Dialect : uint8_t { kClang, kGcc };

Arguments cart_flags(const Job& job, Dialect dialect = Dialect::kClang);
// The flag that leaves symbols out of a program, unless the job wants them.
Arguments stripping(const Job& job);

// Its message names the command that installs `target`'s toolchain.
class MissingToolchain : public cart::CallError {
 public:
  MissingToolchain(std::string_view target, const std::string& why, const std::string& advice = "");
};

// Throws MissingToolchain unless all of `files` exist.
void require_toolchain(std::string_view target, const std::vector<Path>& files);

// The object file of each of the job's translation units, made on every core and through the cache.
// `setup` stands for all that `compile_unit` adds.
std::vector<std::string> compile_units(
    const Job& job, const CacheKey& setup,
    const std::function<std::string(std::string_view unit)>& compile_unit);

// Given flags and the path of a C++ file, returns its object file.
using Compiler = std::function<std::string(const Arguments& arguments)>;

// What a program has from the subfolders of runtime/host, as paths from there.
struct HostSources {
  std::set<std::string> folders = {};
  std::set<std::string> left_out = {};  // Files and folders within those.
};

// Compiles the runtime, with a host's sources, on every core and through the cache.
// `setup` stands for all that `compiler` adds. Returns the objects' paths in `scratch`.
Arguments compile_runtime(const HostSources& host_sources, const CacheKey& setup,
                          const Compiler& compiler, const ScratchFolder& scratch);

// Stands for the runtime's sources and flags.
CacheKey runtime_sources_key();

inline Path standard_headers() { return source_folder() / "runtime/precompiled.h"; }

// A key for what this version of the tool makes of `text` with `arguments`.
CacheKey compilation_key(std::string_view text, const Arguments& arguments);

}  // namespace cw::toolchain
