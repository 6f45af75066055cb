#include "runtime/host/callback_platform.h"

#include <algorithm>

namespace cw::host {

void CallbackPlatform::print(std::string_view bytes) {
  if (config_.print != nullptr) config_.print(config_.user, bytes.data(), bytes.size());
}

size_t CallbackPlatform::read_input(std::span<uint8_t> bytes) {
  if (config_.read_input == nullptr) return 0;
  return std::min(bytes.size(), config_.read_input(config_.user, bytes.data(), bytes.size()));
}

void CallbackPlatform::command(const char* name, const char* argument) {
  if (config_.command != nullptr) config_.command(config_.user, name, argument);
}

machine::ReadOutcome CallbackPlatform::read_file(const char* path, std::string_view& contents) {
  if (config_.read_file == nullptr) return machine::ReadOutcome::kMissing;
  const void* bytes = nullptr;
  size_t size = 0;
  const int outcome = config_.read_file(config_.user, path, &bytes, &size);
  if (outcome == CW_FILE_MISSING) return machine::ReadOutcome::kMissing;
  if (outcome != CW_FILE_OK) return machine::ReadOutcome::kFailed;
  contents = std::string_view(static_cast<const char*>(bytes), size);
  return machine::ReadOutcome::kRead;
}

bool CallbackPlatform::write_file(const char* path, std::string_view contents,
                                  machine::WriteMode mode) {
  if (config_.write_file == nullptr) return true;
  const int append = mode == machine::WriteMode::kAppend ? 1 : 0;
  return config_.write_file(config_.user, path, contents.data(), contents.size(), append) ==
         CW_FILE_OK;
}

void CallbackPlatform::report(int severity, const char* message) const {
  if (config_.report != nullptr) config_.report(config_.user, severity, message);
}

}  // namespace cw::host
