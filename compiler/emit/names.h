// A cart's names as C++ identifiers. A name gets a suffix only where it would clash: an underscore
// if C++ or the runtime has taken it, and a number if another of the cart's names has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace cw::emit {

// Whatever the bytes, this is a name in lower case. It may be a reserved one.
std::string plain_identifier(std::string_view name);

// The names of one C++ scope.
class Names {
 public:
  // The name of a variable or a function could hide a runtime name that emitted code uses. A name
  // that is only used with its namespace cannot.
  enum class Use : uint8_t { kQualified, kHidesRuntime };

  explicit Names(Use use = Use::kQualified) : use_(use) {}

  // The name itself, unless it is taken.
  std::string claim(std::string_view name);
  // Frees a name, once its scope has ended. The last to be claimed goes first.
  void release(const std::string& claimed);

 private:
  Use use_;
  std::unordered_map<std::string, std::string> stems_;  // Of each name that is taken.
  std::unordered_map<std::string, size_t> counts_;      // Of the names taken with each stem.
};

}  // namespace cw::emit
