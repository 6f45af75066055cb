#include "compiler/toolchain/llvm/windows_resources.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ConvertUTF.h>

#include "compiler/toolchain/byte_writer.h"
#include "compiler/toolchain/files.h"

namespace cw::toolchain {
namespace {

enum ResourceType : uint16_t {
  kNoType = 0,
  kIcon = 3,
  kIconGroup = 14,
  kVersionInfo = 16,
  kManifest = 24
};

constexpr uint16_t kUsEnglish = 0x409;
constexpr uint16_t kUtf16CodePage = 1200;
constexpr const char* kLanguageAndCodePage = "040904b0";
constexpr int kLargestIconSide = 256;

std::string utf16_with_zero(std::string_view text) {
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(text, units);
  LittleEndian out;
  for (const llvm::UTF16 unit : units) {
    out.u16(unit);
  }
  return out.u16(0).take();
}

std::string resource(ResourceType type, uint16_t id, std::string_view data) {
  constexpr uint32_t kHeaderSize = 32;
  constexpr uint16_t kNumberFollows = 0xffff;
  LittleEndian out;
  out.u32(data.size()).u32(kHeaderSize);
  out.u16(kNumberFollows).u16(type).u16(kNumberFollows).u16(id);
  out.u32(0).u16(0).u16(type == kNoType ? 0 : kUsEnglish).u32(0).u32(0);
  return out.bytes(data).align(4).take();
}

std::string icon_resources(const std::vector<IconImage>& icon) {
  constexpr uint16_t kBitsPerPixel = 32;
  std::string images;
  LittleEndian entries;
  uint16_t count = 0;
  for (const IconImage& image : icon) {
    if (image.side > kLargestIconSide) continue;
    images += resource(kIcon, ++count, image.png);
    const int side = image.side % kLargestIconSide;
    entries.u8(side).u8(side).u16(0).u16(1).u16(kBitsPerPixel).u32(image.png.size()).u16(count);
  }
  const std::string group = LittleEndian().u16(0).u16(1).u16(count).bytes(entries.take()).take();
  return images + resource(kIconGroup, 1, group);
}

// Version information is a tree of these. The size of a text is counted in characters.
enum class NodeKind : uint8_t { kBinary, kText };

std::string version_node(std::string_view key, NodeKind kind, std::string_view value,
                         const std::vector<std::string>& children = {}) {
  LittleEndian out;
  out.u16(0).u16(kind == NodeKind::kText ? value.size() / 2 : value.size());
  out.u16(static_cast<uint16_t>(kind)).bytes(utf16_with_zero(key)).align(4).bytes(value);
  for (const std::string& child : children) {
    out.align(4).bytes(child);
  }
  std::string node = out.take();
  return node.replace(0, 2, LittleEndian().u16(node.size()).take());
}

std::string fixed_version(const Version& version) {
  constexpr uint32_t kSignature = 0xfeef04bd;
  constexpr uint32_t kLayoutVersion = 0x10000;
  constexpr uint32_t kWindowsNt = 0x40004;
  constexpr uint32_t kApplication = 1;
  const std::string numbers =
      LittleEndian().u16(version.second).u16(version.first).u16(0).u16(version.third).take();
  LittleEndian out;
  out.u32(kSignature).u32(kLayoutVersion).bytes(numbers).bytes(numbers);
  return out.u32(0).u32(0).u32(kWindowsNt).u32(kApplication).u32(0).u64(0).take();
}

std::string version_information(std::string_view title, const Version& version) {
  const auto text = [](std::string_view key, std::string_view value) {
    return version_node(key, NodeKind::kText, utf16_with_zero(value));
  };
  const auto branch = [](std::string_view key, const std::vector<std::string>& children) {
    return version_node(key, NodeKind::kText, "", children);
  };
  const std::string texts = branch(
      kLanguageAndCodePage, {text("FileDescription", title), text("FileVersion", version.text()),
                             text("ProductName", title), text("ProductVersion", version.text())});
  const std::string language = version_node(
      "Translation", NodeKind::kBinary, LittleEndian().u16(kUsEnglish).u16(kUtf16CodePage).take());
  return version_node("VS_VERSION_INFO", NodeKind::kBinary, fixed_version(version),
                      {branch("StringFileInfo", {texts}), branch("VarFileInfo", {language})});
}

}  // namespace

std::string windows_resources(const Job& job) {
  const std::string manifest = read_file(source_folder() / "runtime/host/desktop/windows.manifest");
  // An empty resource marks the format.
  std::string file = resource(kNoType, 0, "") + resource(kManifest, 1, manifest);
  if (job.release == nullptr) return file;
  return file + resource(kVersionInfo, 1, version_information(job.title, job.release->version)) +
         icon_resources(job.release->icon);
}

}  // namespace cw::toolchain
