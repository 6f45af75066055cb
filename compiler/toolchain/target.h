// The kinds of program that a cart can become.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/toolchain/config.h"

namespace cw::toolchain {

inline constexpr uint32_t kDefaultRamKib = 520;
inline constexpr uint32_t kMostRamKib = 16384;

struct Version {
  uint16_t first = 1;
  uint16_t second = 0;
  uint16_t third = 0;

  std::string text() const {
    return std::to_string(first) + "." + std::to_string(second) + "." + std::to_string(third);
  }
};

inline constexpr std::array kIconSides = {16, 32, 48, 64, 128, 256, 512};

struct IconImage {
  int side;
  std::string png;
};

// What a game has when it is packaged for players.
struct Release {
  Version version;
  std::string save_folder;                     // As in machine::Identity.
  std::vector<IconImage> icon = {};            // At each of kIconSides.
  std::vector<std::string> page_scripts = {};  // Files beside the web page, which it loads.

  const std::string& icon_at(int side) const {
    return std::ranges::find(icon, side, &IconImage::side)->png;
  }
};

struct Job {
  std::string_view source;  // The translation unit that has the bundle.
  std::string_view title;   // UTF-8.
  bool optimise = true;
  bool debug_info = false;
  uint32_t ram_kib = kDefaultRamKib;  // For firmware.
  // More translation units, for a target that takes them, and who is told as each is done.
  std::span<const std::string> parts = {};
  std::function<void(size_t done, size_t all)> report_progress = {};
  const Release* release = nullptr;
};

enum class Processor : uint8_t { kX64, kArm64, kArmHf };

// Each returns the output's bytes, from the cache if it can, or throws cart::CallError.
std::string build_desktop(const Job& job);
std::string build_libretro(const Job& job);
std::string build_linux(const Job& job, Processor processor);
std::string build_linux_core(const Job& job, Processor processor);
std::string build_linux_arm64(const Job& job);  // With or without Zig.
std::string build_windows(const Job& job);
std::string build_macos(const Job& job);
std::string build_web(const Job& job);
std::string build_cortex_m(const Job& job);
std::string build_ios(const Job& job);

// Each throws the cart::CallError that building would, if something has yet to be installed.
void require_linux_toolchain(Processor processor);
void require_windows_toolchain();
void require_macos_toolchain();
void require_web_toolchain();

template <auto kBuild, Processor kProcessor>
std::string build_for(const Job& job) {
  return kBuild(job, kProcessor);
}

struct Target {
  std::string_view name;
  std::string_view suffix;  // Of the output's default name.
  bool is_executable;
  std::string (*build)(const Job& job);
  bool takes_parts = false;
};

inline constexpr Target kDesktop = {"desktop", kProgramSuffix, true, build_desktop,
                                    /*takes_parts=*/true};
inline constexpr Target kCortexM = {"cortex-m", ".elf", false, build_cortex_m};
inline constexpr std::array kTargets = {
    kDesktop,
    Target{"web", ".html", false, build_web},
    Target{"libretro", "_libretro.so", true, build_libretro, /*takes_parts=*/true},
    Target{"libretro-arm64", "_libretro.so", true, build_for<build_linux_core, Processor::kArm64>},
    Target{"libretro-armhf", "_libretro.so", true, build_for<build_linux_core, Processor::kArmHf>},
    Target{"linux", "", true, build_for<build_linux, Processor::kX64>},
    Target{"linux-arm64", "", true, build_linux_arm64},
    Target{"linux-armhf", "", true, build_for<build_linux, Processor::kArmHf>},
    Target{"windows", ".exe", true, build_windows},
    Target{"macos", "", true, build_macos},
    kCortexM,
    Target{"ios", ".xcframework.zip", false, build_ios},
};

// `name` must be one of kTargets'.
inline const Target& find_target(std::string_view name) {
  return *std::ranges::find(kTargets, name, &Target::name);
}

}  // namespace cw::toolchain
