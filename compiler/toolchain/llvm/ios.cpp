// The ios target: an XCFramework of static libraries, zipped as Swift's package manager takes it.
#include <algorithm>

#include "compiler/toolchain/llvm/archive.h"
#include "compiler/toolchain/llvm/freestanding.h"
#include "compiler/toolchain/property_list.h"
#include "compiler/toolchain/zip.h"

namespace cw::toolchain {
namespace {

struct Slice {
  std::string_view folder;
  std::string_view triple;
  std::string_view variant;  // Its lines of the property list.
};

constexpr Slice kSlices[] = {
    {"ios-arm64", "arm64-apple-ios14.0", ""},
    {"ios-arm64-simulator", "arm64-apple-ios14.0-simulator",
     "      <key>SupportedPlatformVariant</key><string>simulator</string>\n"},
};

constexpr std::string_view kPropertyList = R"(<dict>
  <key>AvailableLibraries</key>
  <array>
@LIBRARIES@  </array>
  <key>CFBundlePackageType</key><string>XFWK</string>
  <key>XCFrameworkFormatVersion</key><string>1.0</string>
</dict>
)";

constexpr std::string_view kLibraryEntry = R"(    <dict>
      <key>BinaryPath</key><string>libcartwright.a</string>
      <key>HeadersPath</key><string>Headers</string>
      <key>LibraryIdentifier</key><string>@FOLDER@</string>
      <key>LibraryPath</key><string>libcartwright.a</string>
      <key>SupportedArchitectures</key><array><string>arm64</string></array>
      <key>SupportedPlatform</key><string>ios</string>
@VARIANT@    </dict>
)";

constexpr std::string_view kModuleMap = R"(module Cartwright {
  header "cartwright.h"
  export *
}
)";

std::string build_library(const Job& job, const Slice& slice) {
  // Without the last flags, the code would call helpers that are particular to Apple's C library.
  const Arguments machine =
      portable_headers("ios") + Arguments{"--target=" + std::string(slice.triple),
                                          "-fno-stack-protector", "-fno-stack-check",
                                          "-fno-builtin-memset_pattern16"};
  return cached(library_key(job, machine), [&] {
    const ScratchFolder scratch;
    std::vector<std::string> objects = compile_library(job, machine, scratch);
    std::ranges::transform(objects, objects.begin(), read_file);
    return make_archive(objects, ArchiveKind::kDarwin);
  });
}

}  // namespace

std::string build_ios(const Job& job) {
  const Path root = "Cartwright.xcframework";
  ZipContents files;
  std::string entries;
  for (const Slice& slice : kSlices) {
    const Path folder = root / slice.folder;
    files[folder / "libcartwright.a"].bytes = build_library(job, slice);
    files[folder / "Headers/cartwright.h"].bytes =
        read_file(source_folder() / "runtime/host/cartwright.h");
    files[folder / "Headers/module.modulemap"].bytes = kModuleMap;
    entries += substitute(kLibraryEntry, {{"@FOLDER@", std::string(slice.folder)},
                                          {"@VARIANT@", std::string(slice.variant)}});
  }
  files[root / "Info.plist"].bytes =
      property_list(substitute(kPropertyList, {{"@LIBRARIES@", entries}}));
  return make_zip(files);
}

}  // namespace cw::toolchain
