#include "compiler/toolchain/recipe.h"

#include <algorithm>
#include <future>

#include "compiler/cart/error.h"
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/threads.h"

namespace cw::toolchain {
namespace {

// The subfolder of runtime/host that holds `file`, or nothing for what every program has.
std::string host_folder(const Path& file) {
  const Path rest = file.lexically_relative("runtime/host");
  return rest.has_parent_path() && *rest.begin() != ".." ? rest.begin()->string() : "";
}

CacheKey sources_key(bool (*counts)(const Path& file)) {
  CacheKey key = CacheKey().add(kPlayerFlags).add(kRuntimeFlags);
  for (const Path& file : files_under(source_folder())) {
    if (counts(file)) key.add(file.string()).add_contents(source_folder() / file);
  }
  return key;
}

CacheKey runtime_headers_key() {
  return sources_key(
      [](const Path& file) { return file.extension() == ".h" || file.extension() == ".def"; });
}

}  // namespace

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Arguments split_list(std::string_view list) {
  Arguments words;
  while (!list.empty()) {
    words.emplace_back(list.substr(0, list.find(';')));
    list.remove_prefix(std::min(list.size(), words.back().size() + 1));
  }
  return words;
}

Arguments cart_flags(const Job& job) {
  Arguments flags = split_list(kCartFlags);
  flags.emplace_back(job.optimise ? "-O2" : "-O0");
  if (job.debug_info) {
    flags.emplace_back("-g");
    flags.push_back("-fdebug-compilation-dir=" + std::filesystem::current_path().string());
  }
  return flags;
}

Arguments program_link_flags(const Job& job) {
  const Arguments flags = {"-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections"};
  return job.debug_info ? flags : flags + Arguments{"-s"};
}

void require_toolchain(std::string_view target, const std::vector<Path>& files) {
  for (const Path& file : files) {
    if (std::filesystem::exists(file)) continue;
    const std::string name(target);
    throw cart::CallError("the " + name + " toolchain is missing (there is no " + file.string() +
                          "). Install it with:\n  " +
                          (resource_folder() / "install-packages").string() + " " + name);
  }
}

Arguments compile_runtime(const std::set<std::string>& host_folders, const CacheKey& setup,
                          const Compiler& compiler, const ScratchFolder& scratch) {
  std::vector<Path> sources = files_under(source_folder());
  std::erase_if(sources, [&](const Path& file) {
    const std::string folder = host_folder(file);
    const bool is_source = file.extension() == ".cpp" && file.has_parent_path();
    return !is_source || (!folder.empty() && !host_folders.contains(folder));
  });
  const Arguments player_flags = split_list(kPlayerFlags);
  const Arguments runtime_flags = split_list(kRuntimeFlags);
  const CacheKey common = CacheKey(setup).add(runtime_headers_key().hex());

  // Made when the first source is not in the cache.
  const std::shared_future<std::string> header = std::async(std::launch::deferred, [&] {
    const Arguments source = {"-fpch-instantiate-templates", "-x", "c++-header",
                              standard_headers()};
    return scratch.write("standard.pch", compiler(runtime_flags + source));
  });
  const auto compile_source = [&](const Path& file) {
    const Path path = source_folder() / file;
    return cached(CacheKey(common).add_contents(path), [&] {
      const bool is_player = host_folder(file) == "desktop" || host_folder(file) == "common";
      if (is_player) return compiler(player_flags + Arguments{path});
      return compiler(runtime_flags + Arguments{"-include-pch", header.get(), path});
    });
  };

  Arguments objects(sources.size());
  on_every_core(sources.size(), [&](size_t index) {
    objects[index] = scratch.write(std::to_string(index) + ".o", compile_source(sources[index]));
  });
  return objects;
}

CacheKey runtime_sources_key() {
  return sources_key([](const Path&) { return true; });
}

CacheKey compilation_key(std::string_view text, const Arguments& arguments) {
  return CacheKey().add(kVersion).add(clang_version()).add(text).add_each(arguments);
}

}  // namespace cw::toolchain
