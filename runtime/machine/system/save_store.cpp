#include "runtime/machine/system/save_store.h"

#include <algorithm>
#include <utility>

namespace cw::machine {
namespace {

constexpr size_t kMaxNameSize = 96;
constexpr size_t kMaxCopiesAside = 100;

using Message = ShortText<400>;

char tame(char character) {
  if (character >= 'A' && character <= 'Z') return static_cast<char>(character - 'A' + 'a');
  const bool is_letter = character >= 'a' && character <= 'z';
  const bool is_digit = character >= '0' && character <= '9';
  return is_letter || is_digit || character == '-' || character == '.' ? character : '_';
}

// Whether Windows would open a device for this name, as it does in any folder and with any
// extension.
bool names_a_device(std::string_view name) {
  const std::string_view stem = first_part(name, name.find('.'));
  if (stem == "con" || stem == "prn" || stem == "aux" || stem == "nul") return true;
  const bool is_port = stem.starts_with("com") || stem.starts_with("lpt");
  return is_port && stem.size() == 4 && stem.back() >= '0' && stem.back() <= '9';
}

}  // namespace

SavePath tame_file_name(std::string_view name) {
  SavePath tamed;
  for (const char character : first_part(name, kMaxNameSize)) {
    tamed.append(tame(character));
  }
  const bool is_harmful = tamed.empty() || tamed.view().front() == '.' || names_a_device(tamed);
  return is_harmful ? SavePath::of('_', tamed) : tamed;
}

std::optional<std::string_view> SaveStore::read(const SavePath& path, Validator is_sound) {
  const File* file = find(path);
  if (file == nullptr) file = fetch(path, is_sound);
  if (file == nullptr || !file->is_present) return std::nullopt;
  return file->contents.view();
}

bool SaveStore::write(const SavePath& path, size_t size, size_t offset, std::string_view bytes) {
  File* const file = admit(path);
  if (file == nullptr) return false;
  const bool changes_size = !file->is_present || file->contents.size() != size;
  if (!file->contents.resize(size)) {
    if (!std::exchange(shortage_reported_, true)) {
      platform->warn(Message::of("there is no memory to save ", path, " yet").c_str());
    }
    return false;
  }
  char* const place = file->contents.data() + offset;
  const bool changes = changes_size || !std::equal(bytes.begin(), bytes.end(), place);
  std::copy(bytes.begin(), bytes.end(), place);
  file->is_present = true;
  if (changes && !file->is_protected) file->is_unsaved = true;
  return true;
}

bool SaveStore::has_unsaved_files() const {
  const std::span<File> all = files();
  return std::any_of(all.begin(), all.end(), [](const File& file) { return file.is_unsaved; });
}

// A file that the platform refuses is offered again at the next flush.
void SaveStore::flush() {
  for (File& file : files()) {
    if (!file.is_unsaved) continue;
    file.is_unsaved =
        !platform->write_file(file.path.c_str(), file.contents.view(), WriteMode::kReplace);
  }
}

void SaveStore::write_log(const SavePath& path, std::string_view text, WriteMode mode) {
  if (admit(path) != nullptr) platform->write_file(path.c_str(), text, mode);
}

std::span<SaveStore::File> SaveStore::files() const {
  return {reinterpret_cast<File*>(files_.data()), files_.size() / sizeof(File)};
}

SaveStore::File* SaveStore::find(const SavePath& path) const {
  for (File& file : files()) {
    if (file.path == path) return &file;
  }
  return nullptr;
}

SaveStore::File* SaveStore::add(const SavePath& path) {
  if (!files_.resize(files_.size() + sizeof(File))) return nullptr;
  File& file = files().back();
  file = {.path = path, .contents = {}};
  return &file;
}

SaveStore::File* SaveStore::admit(const SavePath& path) {
  File* file = find(path);
  if (file != nullptr && file->is_admitted) return file;
  if (files_admitted_ == kMaxFilesWritten) {
    if (!std::exchange(limit_reported_, true)) {
      const auto message = Message::of(path, " was not written: a run may write at most ",
                                       kMaxFilesWritten, " different files");
      platform->warn(message.c_str());
    }
    return nullptr;
  }
  if (file == nullptr) file = add(path);
  if (file == nullptr) return nullptr;
  file->is_admitted = true;
  ++files_admitted_;
  return file;
}

// Null if the platform has no such file, or if there is no memory to hold it.
SaveStore::File* SaveStore::fetch(const SavePath& path, Validator is_sound) {
  std::string_view contents;
  const ReadOutcome outcome = platform->read_file(path.c_str(), contents);
  if (outcome == ReadOutcome::kMissing) return nullptr;
  Buffer copy;
  File* const file = copy.assign(contents) ? add(path) : nullptr;
  if (file == nullptr) {
    copy.release();
    return nullptr;
  }
  file->contents = copy;
  if (outcome == ReadOutcome::kFailed) {
    protect(*file, "cannot be read");
  } else if (is_sound(copy.view())) {
    file->is_present = true;
  } else {
    keep_aside(*file);
    file->contents.release();
  }
  return file;
}

void SaveStore::keep_aside(File& file) {
  const std::string_view contents = file.contents.view();
  for (size_t number = 1; number <= kMaxCopiesAside; ++number) {
    const auto aside = SavePath::of(file.path, ".damaged-", number);
    std::string_view earlier;
    const ReadOutcome outcome = platform->read_file(aside.c_str(), earlier);
    const bool is_free = outcome == ReadOutcome::kMissing;
    if (is_free && !platform->write_file(aside.c_str(), contents, WriteMode::kReplace)) break;
    if (is_free || (outcome == ReadOutcome::kRead && earlier == contents)) {
      const auto message = Message::of("the save ", file.path, " is damaged; it has been kept as ",
                                       aside, ", and the cart starts without it");
      platform->warn(message.c_str());
      return;
    }
  }
  protect(file, "is damaged and could not be copied aside");
}

void SaveStore::protect(File& file, std::string_view reason) {
  file.is_protected = true;
  const auto message = Message::of("the save ", file.path, ' ', reason,
                                   "; it is left as it is, and this run is not saved to it");
  platform->warn(message.c_str());
}

}  // namespace cw::machine
