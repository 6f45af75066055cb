#include "compiler/check/spelling.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#include "compiler/cart/format.h"
#include "runtime/lua/p8scii.h"

namespace cw::check {
namespace {

constexpr size_t kShortestWord = 2;
constexpr size_t kShortestWithTwoSlips = 8;
constexpr size_t kLongestWord = 48;

std::string without_case(std::string_view word) {
  std::string folded(word);
  for (char& letter : folded) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return folded;
}

std::set<std::string> headings_for(std::string_view word) {
  if (word.size() > kLongestWord) return {};
  const std::string folded = without_case(word);
  std::set<std::string> headings = {folded};
  for (size_t i = 0; i < folded.size(); ++i) {
    headings.insert(folded.substr(0, i) + folded.substr(i + 1));
  }
  return headings;
}

}  // namespace

size_t edit_distance(std::string_view from, std::string_view to) {
  // Row i holds the distance from the first i letters of `from` to each beginning of `to`.
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= from.size(); ++i) {
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      const size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
      const bool is_swap = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (is_swap) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

void Dictionary::add(std::string_view name, size_t weight) {
  const auto [entry, is_new] = weights_.try_emplace(name);
  entry->second += weight;
  if (!is_new) return;
  for (const std::string& heading : headings_for(name)) {
    filed_[heading].push_back(name);
  }
}

std::vector<std::string_view> Dictionary::near(std::string_view word) const {
  if (word.size() < kShortestWord) return {};
  const size_t most_slips = word.size() < kShortestWithTwoSlips ? 1 : 2;
  std::set<std::tuple<size_t, size_t, std::string_view>> ranked;
  for (const std::string& heading : headings_for(word)) {
    const auto found = filed_.find(heading);
    if (found == filed_.end()) continue;
    for (const std::string_view name : found->second) {
      const size_t slips = edit_distance(without_case(word), without_case(name));
      const size_t lightness = SIZE_MAX - weights_.at(name);
      if (name != word && slips <= most_slips) ranked.emplace(slips, lightness, name);
    }
  }
  std::vector<std::string_view> names;
  names.reserve(ranked.size());
  for (const auto& [slips, lightness, name] : ranked) {
    names.push_back(name);
  }
  return names;
}

std::string_view Dictionary::nearest(std::string_view word) const {
  const std::vector<std::string_view> names = near(word);
  return names.empty() ? std::string_view() : names.front();
}

std::string in_quotes(std::string_view name) {
  return "'" + cart::printable(lua::p8scii_to_utf8(name)) + "'";
}

std::string did_you_mean(std::string_view name) {
  return name.empty() ? "" : "; did you mean " + in_quotes(name) + "?";
}

}  // namespace cw::check
