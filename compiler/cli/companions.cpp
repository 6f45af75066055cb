#include "compiler/cli/companions.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "compiler/cart/format.h"
#include "compiler/cli/mentions.h"
#include "compiler/cli/pipeline.h"
#include "runtime/machine/system/cart_names.h"

namespace cw::cli {
namespace {

namespace fs = std::filesystem;

// In the order that load() tries them.
constexpr std::array<std::string_view, 3> kCartExtensions = {".p8", ".p8.png", ".p8.rom"};
constexpr std::array<std::string_view, 3> kOtherExtensions = {".lua", ".png", ".rom"};

std::string without_extension(const std::string& name, std::span<const std::string_view> choices) {
  const std::string lower = cart::lower_case(name);
  for (const std::string_view extension : choices) {
    if (lower.size() > extension.size() && lower.ends_with(extension)) {
      return name.substr(0, name.size() - extension.size());
    }
  }
  return name;
}

// The form in which the running program compares names.
std::string folded(const fs::path& name) {
  return std::string(machine::folded(name.generic_string()));
}

// The carts in and below one folder, by the names that a cart might have for them.
class CartIndex {
 public:
  explicit CartIndex(fs::path root) : root_(std::move(root)) {}

  // Returns paths from the root.
  std::vector<fs::path> find(const fs::path& name) {
    const fs::path path = fs::path(folded(name)).lexically_normal();
    if (path.empty() || path.has_root_path() || *path.begin() == "..") return {};
    fs::path folder;
    for (const fs::path& step : path.parent_path()) {
      const std::map<std::string, fs::path>& folders = list(folder).folders;
      if (!folders.contains(step.string())) return {};
      folder = folders.at(step.string());
    }
    const Listing& listing = list(folder);
    const std::string file = path.filename().string();
    for (const std::string& key : {file, without_extension(file, kCartExtensions)}) {
      if (const auto found = listing.exact.find(key); found != listing.exact.end()) {
        return with_series(listing, file, {found->second});
      }
    }
    return with_series(listing, file, {});
  }

 private:
  struct Listing {
    std::map<std::string, fs::path> folders;
    std::map<std::string, fs::path> exact;
    std::multimap<std::string, fs::path> series;
  };

  static std::vector<fs::path> with_series(const Listing& listing, const std::string& stem,
                                           std::vector<fs::path> found) {
    auto [member, end] = listing.series.equal_range(stem);
    for (; member != end; ++member) {
      found.push_back(member->second);
    }
    return found;
  }

  static void add(Listing& listing, const fs::path& path) {
    const std::string file = folded(path.filename());
    std::string stem = without_extension(file, kCartExtensions);
    if (stem == file) return;
    listing.exact.emplace(file, path);
    if (!listing.exact.emplace(stem, path).second) return;

    const size_t last_letter = stem.find_last_not_of("0123456789");
    if (last_letter == std::string::npos || last_letter + 1 == stem.size()) return;
    stem.resize(last_letter + 1);
    listing.series.emplace(stem, path);
    if (stem.size() > 1 && (stem.back() == '_' || stem.back() == '-')) {
      stem.pop_back();
      listing.series.emplace(stem, path);
    }
  }

  const Listing& list(const fs::path& folder) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    if (!is_new) return entry->second;
    // In order, so that the same carts always give the same program, and .p8 comes first.
    std::set<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& file : fs::directory_iterator(root_ / folder, ignored)) {
      files.insert(folder / file.path().filename());
    }
    for (const fs::path& file : files) {
      const fs::file_status status = fs::status(root_ / file, ignored);
      if (fs::is_regular_file(status)) add(entry->second, file);
      if (fs::is_directory(status)) entry->second.folders.emplace(folded(file.filename()), file);
    }
    return entry->second;
  }

  fs::path root_;
  std::map<fs::path, Listing> listings_;
};

class Gatherer {
 public:
  explicit Gatherer(const std::string& first_cart)
      : folder_(fs::path(first_cart).parent_path()),
        root_(fs::absolute(folder_ / ".").lexically_normal()),
        index_(root_) {}

  void add_named(const std::string& path) {
    const fs::path from_root = fs::absolute(path).lexically_normal().lexically_relative(root_);
    add_code(path == "-" ? "stdin" : from_root.generic_string(), path);
  }

  Game finish(Search search) {
    std::set<std::string> wanted;
    while (!unsearched_.empty()) {
      const Member& next = *unsearched_.front();
      unsearched_.pop_front();
      const Mentions mentions = find_mentions(*next.chunk);
      wanted.insert(mentions.certain.begin(), mentions.certain.end());
      if (search == Search::kOff) continue;
      for (const std::string& word : mentions.loaded) {
        bring_in(word, next, mentions, Need::kCode);
      }
      for (const std::string& word : mentions.reloaded) {
        bring_in(word, next, mentions, Need::kData);
      }
    }
    std::erase_if(wanted,
                  [&](const std::string& name) { return name.empty() || answers_to(name); });
    return {std::move(members_), std::move(wanted)};
  }

 private:
  enum class Need : uint8_t { kCode, kData };

  Member* find(const std::string& name) {
    const auto known = std::ranges::find(members_, name, &Member::name);
    return known == members_.end() ? nullptr : &*known;
  }

  bool answers_to(const std::string& name) const {
    return std::ranges::any_of(members_, [&](const Member& member) {
      return std::ranges::any_of(machine::kNameMatches, [&](machine::NameMatch match) {
        return machine::names_cart(name, member.name, match);
      });
    });
  }

  std::vector<fs::path> search_for(const std::string& word, const Member& asker) {
    const bool is_bbs_id = word.starts_with('#');
    std::vector<std::string> names = {word.substr(is_bbs_id ? 1 : 0)};
    if (is_bbs_id) names.emplace_back(machine::without_revision(names.front()));
    for (const std::string& name : names) {
      for (const fs::path& folder : {fs::path(), fs::path(asker.name).parent_path()}) {
        std::vector<fs::path> found = index_.find(folder / name);
        if (!found.empty()) return found;
      }
    }
    return {};
  }

  void add_data(const std::string& name, const std::string& path) {
    if (find(name) == nullptr) members_.push_back({name, cart::load_data(path), std::nullopt});
  }

  void add_code(const std::string& name, const std::string& path) {
    Member* member = find(name);
    if (member != nullptr && member->chunk) return;
    cart::Cart cart = cart::load(path);
    if (member == nullptr) member = &members_.emplace_back();
    *member = {name, std::move(cart), std::nullopt};
    member->chunk = parse(member->cart);
    unsearched_.push_back(member);
  }

  void bring_in(const std::string& word, const Member& asker, const Mentions& mentions, Need need) {
    const bool is_meant =
        mentions.certain.contains(word) || without_extension(word, kCartExtensions) != word;
    for (const fs::path& path : search_for(word, asker)) {
      const std::string& fault = try_to_add(path, need);
      if (fault.empty() || !is_meant || !reported_.insert(path).second) continue;
      std::fprintf(stderr, "cartwright: warning: the game cannot load %s (%s)\n",
                   path.generic_string().c_str(), fault.c_str());
    }
  }

  // Returns the first line of what is wrong with the cart, or "".
  const std::string& try_to_add(const fs::path& name, Need need) {
    const auto [attempt, is_first] = faults_.try_emplace({name, need});
    if (!is_first) return attempt->second;
    const std::string path = (folder_ / name).generic_string();
    try {
      if (need == Need::kCode) add_code(name.generic_string(), path);
      if (need == Need::kData) add_data(name.generic_string(), path);
    } catch (const std::runtime_error& error) {
      const std::string_view report = error.what();
      attempt->second = report.substr(0, report.find('\n'));
    }
    return attempt->second;
  }

  fs::path folder_;  // As the user wrote it, for messages.
  fs::path root_;
  CartIndex index_;
  std::deque<Member> members_;
  std::deque<const Member*> unsearched_;
  std::map<std::pair<fs::path, Need>, std::string> faults_;
  std::set<fs::path> reported_;
};

}  // namespace

Game gather_carts(const std::string& path, const std::vector<std::string>& named, Search search) {
  Gatherer gatherer(path);
  gatherer.add_named(path);
  for (const std::string& other : named) {
    gatherer.add_named(other);
  }
  return gatherer.finish(search);
}

std::string list_companions(const Game& game) {
  std::string found;
  for (size_t i = 1; i < game.members.size(); ++i) {
    const Member& member = game.members[i];
    found += (i == 1 ? "compiled in: " : ", ") + member.name + (member.chunk ? "" : " (data only)");
  }
  std::string missing;
  for (const std::string& name : game.missing) {
    missing += (missing.empty() ? "not found: " : ", ") + cart::printable(name);
  }
  if (!found.empty()) found += "\n";
  if (!missing.empty()) missing += " (--with adds a cart)\n";
  return found + missing;
}

std::string without_cart_extension(const std::string& name) {
  const std::string stem = without_extension(name, kCartExtensions);
  return stem != name ? stem : without_extension(name, kOtherExtensions);
}

}  // namespace cw::cli
