#include "runtime/host/files/file_system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <tuple>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

namespace cw::host {
namespace {

constexpr size_t kLargestFileRead = 64 << 20;

void make_folder(const std::string& path);

}  // namespace

std::string describe_failure(const std::string& path) {
  const char* reason = std::strerror(errno);
  return path + ": " + reason;
}

bool read_whole_file(const std::string& path, std::string& contents) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return false;
  contents.clear();
  char block[4096];
  while (std::feof(file) == 0 && std::ferror(file) == 0 && contents.size() <= kLargestFileRead) {
    contents.append(block, std::fread(block, 1, sizeof block, file));
  }
  const bool complete = std::feof(file) != 0;
  const int reason = contents.size() > kLargestFileRead ? EFBIG : errno;
  std::fclose(file);
  errno = reason;
  return complete;
}

bool file_exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

void make_folders_for(const std::string& path) {
  for (size_t end = path.find_first_of("/\\", 1); end != std::string::npos;
       end = path.find_first_of("/\\", end + 1)) {
    make_folder(path.substr(0, end));
  }
}

bool append_to_file(const std::string& path, const void* bytes, size_t size) {
  std::FILE* file = std::fopen(path.c_str(), "ab");
  if (file == nullptr) return false;
  std::setvbuf(file, nullptr, _IONBF, 0);
  const size_t written = std::fwrite(bytes, 1, size, file);
  const int reason = errno;
  if (written == size) return std::fclose(file) == 0;

  if (written > 0) std::ignore = ftruncate(fileno(file), std::ftell(file) - written);
  std::fclose(file);
  errno = reason;
  return false;
}

int process_id() { return getpid(); }

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

#ifdef _WIN32

namespace {
void make_folder(const std::string& path) { mkdir(path.c_str()); }
}  // namespace

bool is_special_file(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

std::string follow_link(const std::string& path) { return path; }

std::FILE* create_file(const std::string& path, FileKind /*kind*/) {
  return std::fopen(path.c_str(), "wb");
}

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool rename_over(const std::string& source, const std::string& target) {
  errno = EACCES;
  return MoveFileExA(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

void use_binary_mode(std::FILE* stream) { _setmode(_fileno(stream), _O_BINARY); }

std::string default_data_folder() {
  const std::string folder = environment_variable("APPDATA");
  return folder.empty() ? "" : folder + "\\cartwright";
}

#else

namespace {

void make_folder(const std::string& path) { mkdir(path.c_str(), 0777); }

std::FILE* open_for_writing(const std::string& path, int flags, FileKind kind) {
  const mode_t mode = kind == FileKind::kExecutable ? 0777 : 0666;
  const int descriptor = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, mode);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}

}  // namespace

bool is_special_file(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

std::string follow_link(const std::string& path) {
  char target[PATH_MAX];
  const bool is_open_file = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  return is_open_file || realpath(path.c_str(), target) == nullptr ? path : target;
}

std::FILE* create_file(const std::string& path, FileKind kind) {
  return open_for_writing(path, O_CREAT | O_TRUNC, kind);
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool rename_over(const std::string& source, const std::string& target) {
  return std::rename(source.c_str(), target.c_str()) == 0;
}

void use_binary_mode(std::FILE* /*stream*/) {}

std::string default_data_folder() {
  const std::string data_home = environment_variable("XDG_DATA_HOME");
  if (data_home.starts_with('/')) return data_home + "/cartwright";
  const std::string home = environment_variable("HOME");
  if (home.empty()) return "";
  std::string folder = home + "/.local/share/cartwright";
#ifdef __APPLE__
  // A Mac that already has saves there goes on using them.
  if (!file_exists(folder)) folder = home + "/Library/Application Support/cartwright";
#endif
  return folder;
}

#endif

#ifdef O_TMPFILE

std::FILE* create_unnamed_file(const std::string& folder, FileKind kind) {
  return file_exists("/proc/self/fd") ? open_for_writing(folder, O_TMPFILE, kind) : nullptr;
}

bool give_name(std::FILE* unnamed, const std::string& path) {
  const std::string source = "/proc/self/fd/" + std::to_string(fileno(unnamed));
  return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

#else

std::FILE* create_unnamed_file(const std::string& /*folder*/, FileKind /*kind*/) { return nullptr; }

bool give_name(std::FILE* /*unnamed*/, const std::string& /*path*/) { return false; }

#endif

}  // namespace cw::host
