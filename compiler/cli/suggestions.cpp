#include "compiler/cli/suggestions.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <utility>
#include <vector>

#include "compiler/cli/companions.h"

namespace cw::cli {
namespace {

constexpr size_t kMostTypos = 2;

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string suggest_command(const std::string& word, std::span<const std::string> commands) {
  const std::string complaint = "'" + word + "' is not a command. ";
  std::error_code ignored;
  if (without_cart_extension(word) != word || std::filesystem::is_regular_file(word, ignored)) {
    return complaint + "To play it, or to compile it:\n  cartwright run " + word +
           "\n  cartwright build " + word;
  }
  const auto distance = [&](const std::string& command) { return edit_distance(word, command); };
  const std::string& nearest = *std::ranges::min_element(commands, {}, distance);
  if (distance(nearest) <= kMostTypos) return complaint + "Did you mean '" + nearest + "'?";

  std::string list;
  for (const std::string& command : commands) {
    list += (list.empty() ? "" : ", ") + command;
  }
  return complaint + "The commands are: " + list;
}

}  // namespace cw::cli
