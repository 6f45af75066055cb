#include "compiler/package/names.h"

#include <re2/re2.h>

#include "compiler/cart/error.h"
#include "compiler/cart/format.h"

namespace cw::package {

void check_title(std::string_view title) {
  static const RE2 kBlank(R"(\p{Z}*)");
  static const RE2 kShortEnough(".{0,100}");
  const auto fault = [](const std::string& why) { return cart::CallError("the title " + why); };
  if (cart::printable(title) != title) throw fault("must be one line of UTF-8 text");
  if (RE2::FullMatch(title, kBlank)) throw fault("is blank");
  if (!RE2::FullMatch(title, kShortEnough)) throw fault("is longer than 100 characters");
}

toolchain::Version parse_version(std::string_view text) {
  static const RE2 kThreeNumbers(R"(v?(\d+)\.(\d+)\.(\d+))");
  toolchain::Version version;
  for (const char* missing_parts : {"", ".0", ".0.0"}) {
    if (RE2::FullMatch(std::string(text) + missing_parts, kThreeNumbers, &version.first,
                       &version.second, &version.third)) {
      return version;
    }
  }
  throw cart::CallError("a version is one to three numbers up to 65535, such as 1.2.0, and not \"" +
                        cart::printable(text) + "\"");
}

std::string portable_file_name(std::string_view text) {
  // At four bytes each, these leave room for an extension within 255.
  static const RE2 kTooLong("^(.{56}).+");
  static const RE2 kRefused(R"([\\/:*?"<>|]|^[-. ]|[. ]$|^$)");
  static const RE2 kWindowsDevice(R"((?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$))");
  std::string name = cart::printable(text);
  RE2::Replace(&name, kTooLong, R"(\1)");
  RE2::GlobalReplace(&name, kRefused, "_");
  RE2::Replace(&name, kWindowsDevice, R"(_\0)");
  return name;
}

}  // namespace cw::package
