// Finds the name that a misspelt one was meant to be.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cw::check {

// The fewest slips that turn one word into the other. A slip adds, drops or replaces a letter, or
// swaps two that stand together.
size_t edit_distance(std::string_view from, std::string_view to);

// A look-up does not go through all the names. Each is filed under itself and under each way to
// drop one of its letters, and two names that are a slip apart have one of those in common.
class Dictionary {
 public:
  // The name must outlive the dictionary. Adding it again adds to its weight.
  void add(std::string_view name, size_t weight);

  // The other names that `word` may be a slip for, whatever their case. The nearest come first,
  // and among those the weightiest. A single letter is near too many to tell, and has none.
  std::vector<std::string_view> near(std::string_view word) const;
  // The first of them, or else nothing.
  std::string_view nearest(std::string_view word) const;

 private:
  std::unordered_map<std::string_view, size_t> weights_;
  std::unordered_map<std::string, std::vector<std::string_view>> filed_;
};

// "'name'", in UTF-8.
std::string in_quotes(std::string_view name);
// "; did you mean 'name'?", or nothing for an empty name.
std::string did_you_mean(std::string_view name);

}  // namespace cw::check
