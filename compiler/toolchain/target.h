// The kinds of program that a cart can become.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace cw::toolchain {

inline constexpr uint32_t kDefaultRamKib = 520;
inline constexpr uint32_t kMostRamKib = 16384;

struct Job {
  std::string_view source;  // The translation unit that has the bundle.
  std::string_view title;   // UTF-8.
  bool optimise = true;
  bool debug_info = false;
  uint32_t ram_kib = kDefaultRamKib;  // For firmware.
  // More translation units, for a target that takes them, and who is told as each is done.
  std::span<const std::string> parts = {};
  std::function<void(size_t done, size_t all)> report_progress = {};
};

// Each returns the output's bytes, from the cache if it can, or throws cart::CallError.
std::string build_desktop(const Job& job);
std::string build_libretro(const Job& job);
std::string build_linux_arm64(const Job& job);
std::string build_windows(const Job& job);
std::string build_web(const Job& job);
std::string build_cortex_m(const Job& job);
std::string build_ios(const Job& job);

struct Target {
  std::string_view name;
  std::string_view suffix;  // Of the output's default name.
  bool is_executable;
  std::string (*build)(const Job& job);
  bool takes_parts = false;
};

inline constexpr Target kDesktop = {"desktop", "", true, build_desktop, /*takes_parts=*/true};
inline constexpr Target kCortexM = {"cortex-m", ".elf", false, build_cortex_m};
inline constexpr std::array kTargets = {
    kDesktop,
    Target{"web", ".html", false, build_web},
    Target{"libretro", "_libretro.so", true, build_libretro, /*takes_parts=*/true},
    Target{"linux-arm64", "", true, build_linux_arm64},
    Target{"windows", ".exe", true, build_windows},
    kCortexM,
    Target{"ios", ".xcframework.zip", false, build_ios},
};

// `name` must be one of kTargets'.
inline const Target& find_target(std::string_view name) {
  return *std::ranges::find(kTargets, name, &Target::name);
}

}  // namespace cw::toolchain
