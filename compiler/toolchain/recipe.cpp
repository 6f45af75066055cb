#include "compiler/toolchain/recipe.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "compiler/toolchain/backend.h"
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
    if (counts(file)) key.add(file.generic_string()).add_contents(source_folder() / file);
  }
  return key;
}

CacheKey runtime_headers_key() {
  return sources_key(
      [](const Path& file) { return file.extension() == ".h" || file.extension() == ".def"; });
}

// A folder's sources are compiled as one, since parsing headers is much of the work.
struct RuntimeUnit {
  std::string text = "#include \"runtime/precompiled.h\"\n";
  CacheKey contents;
  bool is_player = false;
};

bool is_wanted(const Path& file, const HostSources& host_sources) {
  if (file.extension() != ".cpp" || !file.has_parent_path()) return false;
  if (host_folder(file).empty()) return true;
  const auto holds_file = [&](const std::string& part) {
    return (file.generic_string() + "/").starts_with("runtime/host/" + part + "/");
  };
  return std::ranges::any_of(host_sources.folders, holds_file) &&
         std::ranges::none_of(host_sources.left_out, holds_file);
}

std::vector<RuntimeUnit> runtime_units(const HostSources& host_sources) {
  std::vector<RuntimeUnit> units;
  std::map<Path, size_t> unit_of_folder;
  for (const Path& file : files_under(source_folder())) {
    if (!is_wanted(file, host_sources)) continue;
    const std::string host = host_folder(file);
    const auto [place, is_new] = unit_of_folder.emplace(file.parent_path(), units.size());
    RuntimeUnit& unit = is_new ? units.emplace_back() : units[place->second];
    unit.text += "#include \"" + file.generic_string() + "\"\n";
    unit.contents.add_contents(source_folder() / file);
    unit.is_player = host == "desktop" || host == "common" || host == "profiler";
  }
  return units;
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

Arguments cart_flags(const Job& job, Dialect dialect) {
  Arguments flags = split_list(kCartFlags);
  if (dialect == Dialect::kClang) flags = flags + split_list(kClangCartFlags);
  flags.emplace_back(job.optimise ? "-O2" : "-O0");
  // A cart stores fields one by one, and a load of two at once would have to wait for both stores.
  flags.emplace_back("-fno-tree-slp-vectorize");
  if (job.debug_info) flags.emplace_back("-g");
  if (job.debug_info && dialect == Dialect::kClang) {
    flags.push_back("-fdebug-compilation-dir=" + std::filesystem::current_path().string());
  }
  return flags;
}

Arguments stripping(const Job& job) { return job.debug_info ? Arguments{} : Arguments{"-s"}; }

MissingToolchain::MissingToolchain(std::string_view target, const std::string& why,
                                   const std::string& advice)
    : CallError("the " + std::string(target) + " toolchain is missing (" + why +
                "). Install it with:\n  " + (resource_folder() / "install-packages").string() +
                " " + std::string(target) + (advice.empty() ? "" : "\n" + advice)) {}

void require_toolchain(std::string_view target, const std::vector<Path>& files) {
  for (const Path& file : files) {
    if (!exists(file)) throw MissingToolchain(target, "there is no " + file.string());
  }
}

std::vector<std::string> compile_units(
    const Job& job, const CacheKey& setup,
    const std::function<std::string(std::string_view unit)>& compile_unit) {
  // The longest go first, so that the cores finish together.
  std::vector<std::string_view> units(job.parts.begin(), job.parts.end());
  std::ranges::sort(units, std::greater{}, [](std::string_view unit) { return unit.size(); });
  units.insert(units.begin(), job.source);

  std::vector<std::string> objects(units.size());
  std::mutex reporting;
  size_t done = 0;
  on_every_core(units.size(), [&](size_t index) {
    objects[index] =
        cached(CacheKey(setup).add(units[index]), [&] { return compile_unit(units[index]); });
    const std::scoped_lock lock(reporting);
    if (job.report_progress) job.report_progress(++done, units.size());
  });
  return objects;
}

Arguments compile_runtime(const HostSources& host_sources, const CacheKey& setup,
                          const Compiler& compiler, const ScratchFolder& scratch) {
  const std::vector<RuntimeUnit> units = runtime_units(host_sources);
  const CacheKey common = CacheKey(setup).add(runtime_headers_key().hex());
  Arguments objects(units.size());
  on_every_core(units.size(), [&](size_t index) {
    const RuntimeUnit& unit = units[index];
    const std::string name = "runtime" + std::to_string(index);
    const std::string object = cached(CacheKey(common).add(unit.contents.hex()), [&] {
      return compiler(split_list(unit.is_player ? kPlayerFlags : kRuntimeFlags) +
                      Arguments{scratch.write(name + ".cpp", unit.text)});
    });
    objects[index] = scratch.write(name + ".o", object);
  });
  return objects;
}

CacheKey runtime_sources_key() {
  return sources_key([](const Path&) { return true; });
}

CacheKey compilation_key(std::string_view text, const Arguments& arguments) {
  CacheKey tool = CacheKey().add(kVersion).add(built_in_compiler_version()).add(kOwnPassesHash);
  return tool.add(text).add_each(arguments);
}

}  // namespace cw::toolchain
