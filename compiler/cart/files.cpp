#include "compiler/cart/files.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "compiler/cart/error.h"

namespace cw::cart {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_read(std::string_view name) {
  const std::string why = std::generic_category().message(errno);
  throw CallError("cannot read " + std::string(name) + ": " + why);
}

std::string read_stream(std::FILE* stream, std::string_view name) {
  std::string bytes;
  std::array<char, BUFSIZ> buffer{};
  while (std::feof(stream) == 0) {
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stream));
    if (std::ferror(stream) != 0) fail_to_read(name);
    if (bytes.size() > kMaxFileSize) {
      throw CartError(name, "the file is too large: the limit is " +
                                std::to_string(kMaxFileSize >> 20) + " MiB");
    }
  }
  return bytes;
}

// Of several names that differ only in case, the least, so that every machine picks the same.
fs::path find_entry(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return name;
  fs::path best;
  for (const auto& entry : fs::directory_iterator(folder / ".", error)) {
    const fs::path candidate = entry.path().filename();
    if (strcasecmp(candidate.string().c_str(), name.string().c_str()) != 0) continue;
    if (best.empty() || candidate < best) best = candidate;
  }
  return best.empty() ? name : best;
}

}  // namespace

std::string read_file(const std::string& path) {
  if (path == "-") return read_stream(stdin, kStandardInputName);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) fail_to_read(path);
  return read_stream(file.get(), path);
}

std::optional<std::string> find_beside(const std::string& cart_path, std::string relative) {
  std::ranges::replace(relative, '\\', '/');
  fs::path found = fs::path(cart_path).parent_path();
  std::error_code error;
  for (const fs::path& name : fs::path(relative).relative_path().lexically_normal()) {
    found /= find_entry(found, name);
    if (!fs::exists(found, error)) return std::nullopt;
  }
  if (!fs::is_regular_file(found, error)) return std::nullopt;
  return found == "-" ? "./-" : found.generic_string();
}

}  // namespace cw::cart
