#include "compiler/cli/check.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <set>

#include "compiler/cart/code_area.h"
#include "compiler/cart/compression.h"
#include "compiler/cart/error.h"
#include "compiler/check/warnings.h"

namespace cw::cli {
namespace {

std::string usage(size_t used, size_t limit, const std::string& unit) {
  std::string text = std::to_string(used) + "/" + std::to_string(limit) + " " + unit;
  if (used > limit) text += " (" + std::to_string(used - limit) + " over)";
  return text;
}

void print_sizes(const cart::Source& source, const syntax::Chunk& chunk) {
  const char* name = source.files().front().c_str();
  const std::string_view code = source.text();
  std::printf("%s: %s, %s\n", name,
              usage(chunk.token_count, cart::kConsoleTokenLimit, "tokens").c_str(),
              usage(code.size(), cart::kConsoleCharacterLimit, "characters").c_str());
  if (code.size() <= cart::kLongestCompressibleCode) {
    const size_t size = cart::compress_code(code).size();
    std::printf("%s: %s\n", name, usage(size, cart::kCodeAreaSize, "bytes compressed").c_str());
  }
  std::fflush(stdout);
}

// The game may start in the folder above this cart, where the search for carts does not go.
std::set<std::string> surely_missing(const Game& game, const std::string& path) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(path).parent_path();
  const auto is_cart = [](const fs::path& stem) {
    std::error_code ignored;
    return std::ranges::any_of(std::array{"", ".p8", ".p8.png"}, [&](const char* extension) {
      return fs::is_regular_file(fs::path(stem) += extension, ignored);
    });
  };
  std::set<std::string> missing = game.missing;
  std::erase_if(missing, [&](const std::string& name) {
    return is_cart(folder / name) || is_cart(folder / ".." / name);
  });
  return missing;
}

// Returns how many there are.
size_t print_warnings(const cart::Source& source, const syntax::Chunk& chunk,
                      const std::set<std::string>& missing_carts) {
  const check::Findings findings = check::find_warnings(chunk, source, missing_carts);
  for (const check::Warning& warning : findings.warnings) {
    const std::string report =
        cart::report_with_caret(source, warning.offset, "warning", warning.message);
    std::fprintf(stderr, "%s\n", report.c_str());
  }
  if (!findings.why_no_types.empty()) {
    std::fprintf(stderr, "%s: note: type inference gave up (%s), so some faults may be missed\n",
                 source.files().front().c_str(), findings.why_no_types.c_str());
  }
  return findings.warnings.size();
}

void check_cart(const std::string& path, const CheckOptions& options) {
  const Game game = gather_carts(path, {}, Search::kOn);
  const cart::Source& source = game.members.front().cart.source;
  const syntax::Chunk& chunk = *game.members.front().chunk;
  const size_t warning_count = print_warnings(source, chunk, surely_missing(game, path));
  print_sizes(source, chunk);

  // The compressed size does not count here, since the console runs a .p8 file of any.
  const bool fits = chunk.token_count <= cart::kConsoleTokenLimit &&
                    source.text().size() <= cart::kConsoleCharacterLimit;
  const std::string& name = source.files().front();
  if (options.strict && !fits) throw cart::CartError(name, "the code is over the console's limits");
  if (options.warnings_as_errors && warning_count != 0) {
    throw cart::CartError(name, "there are warnings, and --warnings-as-errors is given");
  }
}

}  // namespace

ExitCode check(const std::vector<std::string>& carts, const CheckOptions& options) {
  ExitCode worst = kSuccess;
  for (const std::string& path : carts) {
    worst = std::max(worst, reporting_errors([&] { check_cart(path, options); }));
  }
  return worst;
}

}  // namespace cw::cli
