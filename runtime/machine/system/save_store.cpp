#include "runtime/machine/system/save_store.h"

#include <utility>

namespace cw::machine {
namespace {

constexpr size_t kMaxNameSize = 96;
constexpr int kMaxCopiesAside = 100;

char tame(char character) {
  if (character >= 'A' && character <= 'Z') return static_cast<char>(character - 'A' + 'a');
  const bool is_letter = character >= 'a' && character <= 'z';
  const bool is_digit = character >= '0' && character <= '9';
  return is_letter || is_digit || character == '-' || character == '.' ? character : '_';
}

// Windows opens a device for these, in any folder and with any extension.
bool names_a_device(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('.'));
  if (stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") return true;
  const bool is_port = stem.starts_with("com") || stem.starts_with("lpt");
  return is_port && stem.size() == 4 && stem.back() >= '0' && stem.back() <= '9';
}

}  // namespace

SaveStore save_store;

std::string tame_file_name(std::string_view name) {
  std::string tamed;
  for (const char character : name.substr(0, kMaxNameSize)) {
    tamed += tame(character);
  }
  if (tamed.empty() || tamed.front() == '.' || names_a_device(tamed)) tamed.insert(0, "_");
  return tamed;
}

const std::string* SaveStore::read(const std::string& path, Validator is_sound) {
  if (const auto known = files_.find(path); known != files_.end()) return &known->second;
  if (protected_.contains(path) || damaged_.contains(path)) return nullptr;

  std::string contents;
  const ReadOutcome outcome = platform->read_file(path, contents);
  if (outcome == ReadOutcome::kFailed) protect(path, "cannot be read");
  if (outcome != ReadOutcome::kRead) return nullptr;
  if (!is_sound(contents)) {
    keep_aside(path, contents);
    return nullptr;
  }
  return &(files_[path] = std::move(contents));
}

bool SaveStore::write(const std::string& path, std::string contents) {
  if (!admit(path)) return false;
  std::string& kept = files_[path];
  if (kept != contents && !protected_.contains(path)) unsaved_.insert(path);
  kept = std::move(contents);
  return true;
}

// A file that the platform refuses is offered again at the next flush.
void SaveStore::flush() {
  for (auto path = unsaved_.begin(); path != unsaved_.end();) {
    const bool saved = platform->write_file(*path, files_[*path], WriteMode::kReplace);
    path = saved ? unsaved_.erase(path) : std::next(path);
  }
}

void SaveStore::write_log(const std::string& path, std::string_view text, WriteMode mode) {
  if (admit(path)) platform->write_file(path, text, mode);
}

bool SaveStore::admit(const std::string& path) {
  if (written_.size() < kMaxFilesWritten) written_.insert(path);
  if (written_.contains(path)) return true;
  if (!std::exchange(limit_reported_, true)) {
    platform->warn(path + " was not written: a run may write at most " +
                   std::to_string(kMaxFilesWritten) + " different files");
  }
  return false;
}

void SaveStore::keep_aside(const std::string& path, const std::string& contents) {
  for (int number = 1; number <= kMaxCopiesAside; ++number) {
    const std::string aside = path + ".damaged-" + std::to_string(number);
    std::string earlier;
    const ReadOutcome outcome = platform->read_file(aside, earlier);
    const bool is_free = outcome == ReadOutcome::kMissing;
    if (is_free && !platform->write_file(aside, contents, WriteMode::kReplace)) break;
    if (is_free || (outcome == ReadOutcome::kRead && earlier == contents)) {
      damaged_.insert(path);
      platform->warn("the save " + path + " is damaged; it has been kept as " + aside +
                     ", and the cart starts without it");
      return;
    }
  }
  protect(path, "is damaged and could not be copied aside");
}

void SaveStore::protect(const std::string& path, std::string_view reason) {
  protected_.insert(path);
  platform->warn("the save " + path + " " + std::string(reason) +
                 "; it is left as it is, and this run is not saved to it");
}

}  // namespace cw::machine
