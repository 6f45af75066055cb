// Everything that loading a cart asks of the file system.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cw::cart {

inline constexpr size_t kMaxFileSize = size_t{16} << 20;

// What standard input is called in messages.
inline constexpr std::string_view kStandardInputName = "stdin";

// "-" is standard input. Throws CallError if it cannot be read, and CartError past kMaxFileSize.
std::string read_file(const std::string& path);

// The path of the regular file that a cart at `cart_path` means by `relative`. Many carts are
// written on Windows, so `\` separates folders, and letter case is ignored if nothing else matches.
std::optional<std::string> find_beside(const std::string& cart_path, std::string relative);

}  // namespace cw::cart
