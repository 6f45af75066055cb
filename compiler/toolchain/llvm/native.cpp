// Targets for this machine, whose runtime and precompiled headers were built with the tool.
#include <future>

#include "compiler/toolchain/config.h"
#include "compiler/toolchain/llvm/archive.h"
#include "compiler/toolchain/llvm/clang.h"
#include "compiler/toolchain/llvm/memory_files.h"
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

// Compiles a job's translation units through the cache.
class CartCompiler {
 public:
  CartCompiler(const Job& job, const NativeTarget& target)
      : job_(job),
        header_(resource_folder() / (job.optimise ? "prelude-O2.pch" : "prelude-O0.pch")),
        // The header holds its sources, so it does not matter where they are or when they changed.
        flags_(cart_flags(job) + split_list(kSanitizerFlags) + target.compile_flags +
               Arguments{"-include-pch", header_, "-Xclang", "-fno-validate-pch"}),
        setup_key_(compilation_key("", flags_).add_contents(header_)) {}

  CacheKey key() const { return CacheKey(setup_key_).add(job_.source).add_each(job_.parts); }

  std::vector<std::string> objects() const {
    return compile_units(job_, setup_key_,
                         [this](std::string_view unit) { return compile_unit(unit); });
  }

  // What the loop vectoriser has to say of the first unit. The object comes with it.
  std::string remarks(std::string& object) const {
    return cached(key().add("remarks"), [&] {
      return capture([&](const std::string& file) {
        object = compile_unit(job_.source, {"-foptimization-record-file=" + file,
                                            "-foptimization-record-passes=loop-vectorize"});
      });
    });
  }

 private:
  std::string compile_unit(std::string_view unit, const Arguments& more_flags = {}) const {
    // If Clang found the header's sources on disk, it would refuse any that have changed since.
    return compile(flags_ + more_flags + Arguments{kCartPath},
                   {{kCartPath, unit}, {kPreludePath, ""}, {header_, precompiled_.get()}},
                   Disk::kHidden);
  }

  const Job& job_;
  Path header_;
  Arguments flags_;
  CacheKey setup_key_;
  std::shared_future<std::string> precompiled_ =
      std::async(std::launch::deferred, read_file, header_);
};

// `remarks`, unless null, is for a job with no parts.
std::string build_native(const Job& job, const NativeTarget& target,
                         std::string* remarks = nullptr) {
  const CartCompiler compiler(job, target);
  const Arguments link_flags =
      split_list(kSanitizerFlags) + target.link_flags + stripping(job) +
      Arguments{"-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections,--as-needed,--threads=1"};
  CacheKey program_key = compiler.key().add_each(link_flags);

  const Arguments runtime = {"cartwright_replay", "cartwright_files",   "cartwright_host",
                             "cartwright_stdlib", "cartwright_machine", "cartwright_lua"};
  Arguments archives;
  for (const std::string& name : target.archives + runtime) {
    archives.push_back(resource_folder() / ("lib" + name + ".a"));
    program_key.add_contents(archives.back());
  }
  archives.insert(archives.begin() + 1, "-Wl,--no-whole-archive");

  std::string remarked;
  if (remarks != nullptr) *remarks = compiler.remarks(remarked);
  return cached(program_key, [&] {
    // One archive, since a game may have more parts than a process may have open files.
    const MemoryFile cart(make_archive(
        remarked.empty() ? compiler.objects() : std::vector{remarked}, ArchiveKind::kGnu));
    return link(link_flags + Arguments{"-Wl,--whole-archive", cart.path()} + archives);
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
