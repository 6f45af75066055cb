#include "compiler/package/notices.h"

#include "compiler/toolchain/files.h"

namespace cw::package {
namespace {

constexpr std::string_view kIntroduction =
    R"(This game was built with Cartwright. The game itself belongs to its authors. These notices are for
the code that is linked in with it.

The built-in font is by Lexaloffle Games, who released it under CC0. The synth's formulas come from
ridgekuhn/libp8synth (MIT).
)";

std::string section(std::string_view name, const toolchain::Path& file) {
  constexpr size_t kRuleLength = 80;
  const std::string rule(kRuleLength, '=');
  return "\n" + rule + "\n" + std::string(name) + "\n" + rule + "\n\n" + toolchain::read_file(file);
}

}  // namespace

std::string licence_notices(std::initializer_list<std::string_view> libraries) {
  std::string text(kIntroduction);
  text += section("Cartwright's runtime", toolchain::source_folder() / "LICENSE");
  for (const std::string_view name : libraries) {
    text += section(name, toolchain::resource_folder() / "licenses" / (std::string(name) + ".txt"));
  }
  return text;
}

}  // namespace cw::package
