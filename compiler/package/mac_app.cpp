#include "compiler/package/mac_app.h"

#include <cctype>
#include <utility>

#include "compiler/package/names.h"
#include "compiler/toolchain/byte_writer.h"
#include "compiler/toolchain/macos.h"
#include "compiler/toolchain/property_list.h"

namespace cw::package {
namespace {

constexpr std::string_view kInfoPlist = R"(<dict>
  <key>CFBundleDisplayName</key><string>@TITLE@</string>
  <key>CFBundleExecutable</key><string>@PROGRAM@</string>
  <key>CFBundleIconFile</key><string>icon.icns</string>
  <key>CFBundleIdentifier</key><string>@IDENTIFIER@</string>
  <key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
  <key>CFBundleName</key><string>@TITLE@</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleShortVersionString</key><string>@VERSION@</string>
  <key>CFBundleVersion</key><string>@VERSION@</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.games</string>
  <key>LSMinimumSystemVersion</key><string>@OLDEST@</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
)";

std::string icns_part(std::string_view type, std::string_view body) {
  constexpr size_t kHeaderSize = 8;
  return toolchain::BigEndian().bytes(type).u32(kHeaderSize + body.size()).bytes(body).take();
}

std::string icns_file(const toolchain::Release& release) {
  constexpr std::pair<std::string_view, int> kPngTypes[] = {
      {"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}};
  std::string parts;
  for (const auto& [type, side] : kPngTypes) {
    parts += icns_part(type, release.icon_at(side));
  }
  return icns_part("icns", parts);
}

// It may have only letters, digits, dots and hyphens, and must differ between games.
std::string identifier_for(std::string_view title) {
  std::string identifier = "cartwright.game.";
  for (const char character : title) {
    const auto byte = static_cast<uint8_t>(character);
    if (std::isalnum(byte) != 0) {
      identifier += character;
    } else {
      identifier += character == ' ' ? "-" : "-" + std::to_string(byte);
    }
  }
  return identifier;
}

}  // namespace

ZipPlan mac_app(const toolchain::Job& job, const std::string& program,
                const std::map<std::string, std::string>& resources) {
  std::map<std::string, std::string> sealed = {{"Resources/icon.icns", icns_file(*job.release)}};
  for (const auto& [name, bytes] : resources) {
    sealed["Resources/" + name] = bytes;
  }
  toolchain::Seal seal = {.identifier = identifier_for(job.title)};
  seal.resource_list = toolchain::list_resources(sealed);
  seal.info_plist = toolchain::property_list(
      toolchain::substitute(kInfoPlist, {{"@TITLE@", toolchain::markup_text(job.title)},
                                         {"@PROGRAM@", toolchain::markup_text(program)},
                                         {"@IDENTIFIER@", seal.identifier},
                                         {"@VERSION@", job.release->version.text()},
                                         {"@OLDEST@", toolchain::kOldestMacos}}));

  const std::string contents = portable_file_name(job.title) + ".app/Contents/";
  ZipPlan files = {
      {contents + "Info.plist", data_file(seal.info_plist)},
      {contents + "_CodeSignature/CodeResources", data_file(seal.resource_list)},
      {contents + "MacOS/" + program,
       program_file([&job, seal] { return toolchain::build_universal_program(job, seal); })},
  };
  for (const auto& [path, bytes] : sealed) {
    files[contents + path] = data_file(bytes);
  }
  return files;
}

}  // namespace cw::package
