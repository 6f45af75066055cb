#include "compiler/cli/package.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "compiler/cart/error.h"
#include "compiler/cli/progress.h"
#include "compiler/package/extras.h"
#include "compiler/package/icon.h"
#include "compiler/package/names.h"
#include "compiler/package/platforms.h"
#include "runtime/machine/bundle.h"

namespace cw::cli {
namespace {

using package::Icon;
using package::Platform;

// Those that are named must all have their toolchains. With none named, it is each that has.
std::vector<Platform> choose_platforms(const std::vector<std::string>& named) {
  std::vector<Platform> chosen;
  for (const Platform& platform : package::platforms()) {
    if (!named.empty() && std::ranges::count(named, platform.name) == 0) continue;
    try {
      platform.require_toolchain();
      chosen.push_back(platform);
    } catch (const cart::CallError& missing) {
      if (!named.empty()) throw;
      std::fprintf(stderr, "left out %s: %s\n", std::string(platform.name).c_str(), missing.what());
    }
  }
  if (chosen.empty()) throw cart::CallError("no platform's toolchain is installed");
  return chosen;
}

Icon choose_icon(const std::string& file, const cart::Cart& cart, const std::string& title) {
  if (!file.empty()) return Icon::from_file(file);
  // A PNG cart that was saved with no label has a black one.
  const auto is_lit = [](uint8_t colour) { return colour != 0; };
  if (std::ranges::any_of(cart.label, is_lit)) return Icon::from_label(cart.label);
  std::fputs("the cart has no label, so its icon is a letter (--icon gives one)\n", stderr);
  return Icon::from_title(title);
}

std::string size_in_megabytes(size_t bytes) {
  const size_t tenths = (bytes + 50'000) / 100'000;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " MB";
}

}  // namespace

void package_game(CompileOptions compile_options, const PackageOptions& options,
                  const std::string& folder) {
  const Game game =
      gather_carts(compile_options.cart, compile_options.companions, compile_options.search);
  const std::string title = game_title(game.members.front(), compile_options);
  const Icon icon = choose_icon(options.icon, game.members.front().cart, title);
  const toolchain::ZipContents extras = package::read_extras(options.extras);

  const std::string save_name = options.save_folder.empty() ? title : options.save_folder;
  toolchain::Release release = {.version = package::parse_version(options.version),
                                .save_folder = "games/" + package::portable_file_name(save_name)};
  const std::vector<Platform> platforms = choose_platforms(options.targets);
  for (const int side : toolchain::kIconSides) {
    release.icon.push_back({side, icon.resized(side).png()});
  }
  for (const auto& [path, file] : extras) {
    if (path.ends_with(".js") && path.find('/') == std::string::npos)
      release.page_scripts.push_back(path);
  }
  compile_options.save_folder = release.save_folder;
  compile_options.window_icon = icon.resized(machine::kWindowIconSide).bytes();
  const Translation translation = translate(game, compile_options);
  std::fputs(translation.companions.c_str(), stderr);

  toolchain::Job job = job_for(translation, compile_options);
  job.release = &release;
  const std::string program = package::portable_file_name(translation.name);
  // Whatever can be refused is refused before the first long build.
  std::vector<std::pair<toolchain::Path, package::ZipPlan>> plans;
  for (const Platform& platform : platforms) {
    const std::string name = translation.name + "-" + std::string(platform.name) + ".zip";
    const toolchain::Path path = toolchain::Path(folder) / name;
    translation.protect_inputs(path.string());
    package::ZipPlan plan = platform.plan(job, program);
    package::add_extras(plan, extras);
    plans.emplace_back(path, std::move(plan));
  }

  toolchain::make_folder(folder);
  std::map<toolchain::Path, std::string> zips;
  for (const auto& [path, plan] : plans) {
    const Progress progress;
    progress.show("building " + path.filename().string() + "...");
    zips[path] = toolchain::make_zip(package::make_files(plan));
  }
  toolchain::replace_files(zips);

  for (const auto& [path, bytes] : zips) {
    std::printf("%s (%s)\n", path.string().c_str(), size_in_megabytes(bytes.size()).c_str());
  }
  std::printf("title: %s\nsaves: %s\n", title.c_str(), release.save_folder.c_str());
}

}  // namespace cw::cli
