// Targets for this machine, whose runtime and precompiled headers were built with the tool.
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/memory_files.h"
#include "compiler/toolchain/profiling.h"
#include "compiler/toolchain/recipe.h"

namespace cw::toolchain {
namespace {

// Stands empty beside the cart, whose #include the precompiled header has already answered.
constexpr const char* kPreludePath = "/cartwright/stdlib/prelude.h";

struct NativeTarget {
  Arguments compile_flags;
  Arguments link_flags;
  Arguments archives;  // The first is linked whole: it holds the entry points.
};

// `remarks`, unless null, gets what the loop vectoriser had to say.
std::string build_native(const Job& job, const NativeTarget& target,
                         std::string* remarks = nullptr) {
  const Arguments sanitizers = split_list(kSanitizerFlags);
  const Path header = resource_folder() / (job.optimise ? "prelude-O2.pch" : "prelude-O0.pch");
  // The header holds its sources, so it does not matter where they are now or when they changed.
  const Arguments compile_flags = cart_flags(job) + sanitizers + target.compile_flags +
                                  Arguments{"-include-pch", header, "-Xclang", "-fno-validate-pch"};
  const CacheKey object_key = compilation_key(job.source, compile_flags).add_contents(header);

  const Arguments link_flags = sanitizers + target.link_flags + program_link_flags(job) +
                               Arguments{"-Wl,--as-needed", "-Wl,--threads=1"};
  CacheKey program_key = CacheKey(object_key).add_each(link_flags);

  const Arguments runtime = {"cartwright_replay", "cartwright_files",   "cartwright_host",
                             "cartwright_stdlib", "cartwright_machine", "cartwright_lua"};
  Arguments archives;
  for (const std::string& name : target.archives + runtime) {
    archives.push_back(resource_folder() / ("lib" + name + ".a"));
    program_key.add_contents(archives.back());
  }
  archives.insert(archives.begin() + 1, "-Wl,--no-whole-archive");
  archives.insert(archives.begin(), "-Wl,--whole-archive");

  const auto compile_cart = [&](const Arguments& more) {
    // If Clang found the header's sources on disk, it would refuse any that have changed since.
    const std::string precompiled = read_file(header);
    return compile(compile_flags + more + Arguments{kCartPath},
                   {{kCartPath, job.source}, {kPreludePath, ""}, {header, precompiled}},
                   Disk::kHidden);
  };
  std::string object;
  if (remarks != nullptr) {
    *remarks = cached(CacheKey(object_key).add("remarks"), [&] {
      return capture([&](const std::string& file) {
        object = compile_cart(
            {"-foptimization-record-file=" + file, "-foptimization-record-passes=loop-vectorize"});
      });
    });
  }

  return cached(program_key, [&] {
    if (object.empty()) object = cached(object_key, [&] { return compile_cart({}); });
    const MemoryFile file(object);
    return link(link_flags + Arguments{file.path()} + archives);
  });
}

}  // namespace

std::string build_desktop(const Job& job) {
  return build_native(job,
                      {.compile_flags = {"-fno-pic"},
                       .link_flags = {"-no-pie"},
                       .archives = {"cartwright_desktop", "cartwright_common", "png", "z", "gif"}});
}

ProfiledProgram build_profiled(const Job& job) {
  NativeTarget target = {.compile_flags = {"-fno-pic"},
                         .link_flags = {"-no-pie"},
                         .archives = {"cartwright_profiler", "cartwright_desktop",
                                      "cartwright_common", "png", "z", "gif"}};
  if (!job.debug_info) return {build_native(job, target), ""};
  // File names stay as they were given, and a builtin's caller stays on the stack.
  target.compile_flags =
      target.compile_flags +
      Arguments{"-gline-tables-only", "-fdebug-compilation-dir=/", "-fno-optimize-sibling-calls"};
  ProfiledProgram program;
  program.bytes = build_native(job, target, &program.remarks);
  return program;
}

std::string build_libretro(const Job& job) {
  return build_native(job, {.compile_flags = {"-fPIC"},
                            .link_flags = {"-shared", "-Wl,--no-undefined,-Bsymbolic",
                                           "-Wl,--exclude-libs=libstdc++.a"},
                            .archives = {"cartwright_libretro"}});
}

}  // namespace cw::toolchain
