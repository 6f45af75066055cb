#include "compiler/cli/suggestions.h"

#include <algorithm>
#include <filesystem>

#include "compiler/check/spelling.h"
#include "compiler/cli/companions.h"

namespace cw::cli {
namespace {

constexpr size_t kMostTypos = 2;

}  // namespace

std::string suggest_command(const std::string& word, std::span<const std::string> commands) {
  const std::string complaint = "'" + word + "' is not a command. ";
  std::error_code ignored;
  if (without_cart_extension(word) != word || std::filesystem::is_regular_file(word, ignored)) {
    return complaint + "To play it, or to compile it:\n  cartwright run " + word +
           "\n  cartwright build " + word;
  }
  const auto distance = [&](const std::string& command) {
    return check::edit_distance(word, command);
  };
  const std::string& nearest = *std::ranges::min_element(commands, {}, distance);
  if (distance(nearest) <= kMostTypos) return complaint + "Did you mean '" + nearest + "'?";

  std::string list;
  for (const std::string& command : commands) {
    list += (list.empty() ? "" : ", ") + command;
  }
  return complaint + "The commands are: " + list;
}

}  // namespace cw::cli
