#include "compiler/toolchain/cache.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

#include "compiler/cart/error.h"
#include "compiler/toolchain/backend.h"
#include "compiler/toolchain/config.h"

namespace cw::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kDefaultLimitMib = 1024;

std::optional<Path> cache_folder() {
  const std::optional<Path> home = cache_home();
  return home ? std::optional(*home / "cartwright") : std::nullopt;
}

uintmax_t size_limit() {
  const char* const variable = std::getenv("CARTWRIGHT_CACHE_MIB");
  const std::string setting =
      variable == nullptr || *variable == '\0' ? std::to_string(kDefaultLimitMib) : variable;
  const char* const end = setting.data() + setting.size();
  uintmax_t mib = 0;
  if (const auto [stop, error] = std::from_chars(setting.data(), end, mib);
      stop != end || error != std::errc()) {
    std::fputs("cartwright: warning: ignoring CARTWRIGHT_CACHE_MIB, which is not a whole number\n",
               stderr);
    mib = kDefaultLimitMib;
  }
  return std::min(mib, UINTMAX_MAX >> 20) << 20;
}

// Removes the files that were used longest ago, a killed build's leftovers among them.
void prune(const Path& folder, uintmax_t limit) {
  struct Entry {
    fs::file_time_type used;
    uintmax_t size;
    Path path;
  };
  std::vector<Entry> entries;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    std::error_code gone;
    const Entry entry = {file.last_write_time(gone), file.file_size(gone), file.path()};
    if (!gone) entries.push_back(entry);
  }
  std::ranges::sort(entries, std::greater{}, &Entry::used);

  uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    std::error_code ignored;
    if (total > limit) fs::remove(entry.path, ignored);
  }
}

// Reads a file of the cache, and marks it as just used.
std::optional<std::string> use(const Path& entry) {
  std::error_code missing;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), missing);
  try {
    return fs::exists(entry, missing) ? std::optional(read_file(entry)) : std::nullopt;
  } catch (const cart::CallError&) {
    return std::nullopt;
  }
}

std::optional<std::string> load(const Path& entry) {
  std::optional<std::string> stored = use(entry);
  if (!stored || stored->size() < kContentHashSize) return {};
  const std::string checksum = stored->substr(0, kContentHashSize);
  stored->erase(0, kContentHashSize);
  return checksum == content_hash(*stored) ? std::move(stored) : std::nullopt;
}

bool try_to_store(const Path& entry, std::string_view bytes, FileKind kind = FileKind::kData) {
  static const uintmax_t kLimit = size_limit();
  try {
    fs::create_directories(entry.parent_path());
    replace_file(entry, bytes, kind);
    prune(entry.parent_path(), kLimit);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

CacheKey& CacheKey::add(std::string_view bytes) {
  hex_ = content_hash(hex_ + content_hash(bytes));
  return *this;
}

CacheKey& CacheKey::add_each(std::span<const std::string> words) {
  for (const std::string& word : words) {
    add(word);
  }
  return *this;
}

CacheKey& CacheKey::add_contents(const Path& file) { return add(read_file(file)); }

std::string cached(const CacheKey& key, const std::function<std::string()>& make) {
  const std::optional<Path> folder = cache_folder();
  if (!folder) return make();
  const Path entry = *folder / key.hex();
  if (std::optional<std::string> bytes = load(entry)) return std::move(*bytes);
  std::string bytes = make();
  try_to_store(entry, content_hash(bytes) + bytes);
  return bytes;
}

Path cached_program(std::string_view bytes) {
  const std::string name = content_hash(bytes) + kProgramSuffix;
  if (const std::optional<Path> folder = cache_folder()) {
    Path entry = *folder / name;
    if (use(entry) == bytes) return entry;
    if (try_to_store(entry, bytes, FileKind::kExecutable) && exists(entry)) return entry;
  }
  // Unless the program ends first, the folder is left for a later run to clear away.
  static const ScratchFolder kElsewhere;
  replace_file(kElsewhere.file(name), bytes, FileKind::kExecutable);
  return kElsewhere.file(name);
}

}  // namespace cw::toolchain
