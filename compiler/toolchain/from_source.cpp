#include "compiler/toolchain/from_source.h"

#include "compiler/toolchain/config.h"
#include "compiler/toolchain/threads.h"

namespace cw::toolchain {
namespace {

HostSources sources_of(Host host) {
  if (host == Host::kLibretro) return {.folders = {"files", "libretro"}};
  HostSources sources = {.folders = {"common", "desktop", "files", "replay"}};
  if (!exists(resource_folder() / "include/SDL2")) sources.left_out.insert("desktop/window");
  // The profiler is the desktop player with a `main` of its own.
  if (host == Host::kProfiler) {
    sources.folders.insert("profiler");
    sources.left_out.insert("desktop/main.cpp");
  }
  return sources;
}

class SourceBuild {
 public:
  SourceBuild(const Job& job, const SourceCompiler& compiler) : job_(job), compiler_(compiler) {
    const Path shared = resource_folder() / "include";
    std::vector<Path> folders = {source_folder(), shared, shared / "SDL2"};
    if (!compiler.image_sources.empty()) {
      for (const char* library : {"zlib", "libpng", "giflib"}) {
        folders.push_back(compiler.image_sources / library);
      }
    }
    for (const Path& folder : folders) {
      headers_.push_back("-I" + folder.string());
    }
    setup_ = CacheKey(compiler.identity).add_each(headers_);
    cart_setup_ = compilation_key(setup_.hex(), cart_flags_).add(runtime_sources_key().hex());
  }

  CacheKey key() const { return CacheKey(cart_setup_).add(job_.source).add_each(job_.parts); }

  Arguments objects(Host host, const ScratchFolder& scratch) const {
    const Compiler compiler = [this](const Arguments& source) { return compile(source); };
    const Arguments game =
        cart(scratch) + compile_runtime(sources_of(host), setup_, compiler, scratch);
    const bool has_images = host != Host::kLibretro && !compiler_.image_sources.empty();
    return has_images ? game + image_libraries(scratch) : game;
  }

 private:
  std::string compile(const Arguments& source) const {
    return compiler_.compile(headers_ + source);
  }

  Arguments cart(const ScratchFolder& scratch) const {
    const std::vector<std::string> objects =
        compile_units(job_, cart_setup_, [&](std::string_view unit) {
          const ScratchFolder own;
          return compile(cart_flags_ + Arguments{"-ffile-prefix-map=" + own.file("") + "=",
                                                 own.write("cart.cpp", unit)});
        });
    Arguments paths;
    for (const std::string& object : objects) {
      paths.push_back(scratch.write("cart" + std::to_string(paths.size()) + ".o", object));
    }
    return paths;
  }

  Arguments image_libraries(const ScratchFolder& scratch) const {
    const Arguments flags = Arguments{"-x", "c", "-Os"} + split_list(kImageLibraryFlags);
    const Arguments sources = split_list(kImageLibrarySources);
    Arguments paths(sources.size());
    on_every_core(sources.size(), [&](size_t index) {
      const Path source = compiler_.image_sources / sources[index];
      const std::string object = cached(CacheKey(setup_).add_each(flags).add_contents(source), [&] {
        return compile(flags + Arguments{source.string()});
      });
      paths[index] = scratch.write(source.stem().string() + ".o", object);
    });
    return paths;
  }

  const Job& job_;
  const SourceCompiler& compiler_;
  Arguments cart_flags_ = cart_flags(job_, compiler_.dialect);
  Arguments headers_;
  CacheKey setup_;
  CacheKey cart_setup_;
};

}  // namespace

std::string build_from_source(const Job& job, Host host, const SourceCompiler& compiler,
                              const Arguments& link_flags, std::string_view extra) {
  const SourceBuild build(job, compiler);
  const CacheKey key = build.key().add(std::to_string(static_cast<int>(host)));
  return cached(CacheKey(key).add_each(link_flags).add(extra), [&] {
    const ScratchFolder scratch;
    Arguments inputs = build.objects(host, scratch);
    if (!extra.empty()) inputs.push_back(scratch.write("extra.o", extra));
    return compiler.link(inputs + link_flags);
  });
}

}  // namespace cw::toolchain
