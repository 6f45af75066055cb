#include "runtime/host/files/file_system.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace cw::host {
namespace {

constexpr size_t kLargestFileRead = 64 << 20;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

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

int process_id() { return getpid(); }

#ifdef _WIN32

namespace {
void make_folder(const std::string& path) { mkdir(path.c_str()); }
}  // namespace

bool is_special_file(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool replace_file(const std::string& source, const std::string& target) {
  errno = EACCES;
  return MoveFileExA(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
}

void use_binary_mode(std::FILE* stream) { _setmode(_fileno(stream), _O_BINARY); }

std::string default_data_folder() {
  const std::string folder = environment("APPDATA");
  return folder.empty() ? "" : folder + "\\cartwright";
}

#else

namespace {
void make_folder(const std::string& path) { mkdir(path.c_str(), 0777); }
}  // namespace

bool is_special_file(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool replace_file(const std::string& source, const std::string& target) {
  return std::rename(source.c_str(), target.c_str()) == 0;
}

void use_binary_mode(std::FILE* /*stream*/) {}

std::string default_data_folder() {
  const std::string data_home = environment("XDG_DATA_HOME");
  if (data_home.starts_with('/')) return data_home + "/cartwright";
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/.local/share/cartwright";
}

#endif

}  // namespace cw::host
