#include "compiler/package/platforms.h"

#include "compiler/package/mac_app.h"
#include "compiler/package/notices.h"

namespace cw::package {
namespace {

using toolchain::Job;
using toolchain::Processor;

constexpr const char* kNotices = "LICENSES.txt";
constexpr int kLinuxIconSide = 256;

ZipPlan for_windows(const Job& job, const std::string& program) {
  return {
      {program + ".exe", program_file([&job] { return toolchain::build_windows(job); })},
      {kNotices,
       data_file(licence_notices({"SDL2", "CLI11", "libpng", "zlib", "giflib", "mingw-w64"}))},
  };
}

ZipPlan for_macos(const Job& job, const std::string& program) {
  // People move an app and leave the rest behind, so it has a copy too.
  const std::string notices =
      licence_notices({"SDL2", "CLI11", "libpng", "zlib", "giflib", "LLVM"});
  ZipPlan files = mac_app(job, program, {{kNotices, notices}});
  files[kNotices] = data_file(notices);
  return files;
}

template <Processor kProcessor>
ZipPlan for_linux(const Job& job, const std::string& program) {
  return {
      {program, program_file([&job] { return toolchain::build_linux(job, kProcessor); })},
      {program + "_libretro.so",
       program_file([&job] { return toolchain::build_linux_core(job, kProcessor); })},
      {program + ".png", data_file(job.release->icon_at(kLinuxIconSide))},
      {kNotices, data_file(licence_notices(
                     {"SDL2", "CLI11", "libpng", "zlib", "giflib", "libretro", "LLVM"}))},
  };
}

ZipPlan for_web(const Job& job, const std::string& /*program*/) {
  return {
      {"index.html", {[&job] { return toolchain::build_web(job); }}},
      {kNotices, data_file(licence_notices({"Emscripten", "musl", "LLVM"}))},
  };
}

template <Processor kProcessor>
constexpr Platform linux_platform(std::string_view name) {
  return {name, [] { toolchain::require_linux_toolchain(kProcessor); }, for_linux<kProcessor>};
}

constexpr Platform kPlatforms[] = {
    {"windows", toolchain::require_windows_toolchain, for_windows},
    {"macos", toolchain::require_macos_toolchain, for_macos},
    linux_platform<Processor::kX64>("linux"),
    linux_platform<Processor::kArm64>("linux-arm64"),
    linux_platform<Processor::kArmHf>("linux-armhf"),
    {"web", toolchain::require_web_toolchain, for_web},
};

}  // namespace

std::span<const Platform> platforms() { return kPlatforms; }

}  // namespace cw::package
