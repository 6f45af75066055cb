#include "compiler/toolchain/files.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <deque>
#include <fstream>

#include "compiler/cart/error.h"
#include "runtime/host/files/output_file.h"

namespace cw::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchName = "cartwright-scratch-";
constexpr std::chrono::hours kLongestScratchUse(24);

void check(const host::OutputFile& file) {
  if (!file.failure().empty()) throw cart::CallError(file.failure());
}

void write_standard_output(std::string_view bytes) {
  std::fflush(stdout);
  host::use_binary_mode(stdout);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    throw cart::CallError("cannot write " + host::describe_failure("standard output"));
  }
}

void remove_abandoned_scratch_folders(const Path& parent) {
  const auto long_ago = fs::file_time_type::clock::now() - kLongestScratchUse;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
    if (!entry.path().filename().string().starts_with(kScratchName)) continue;
    if (entry.last_write_time(ignored) < long_ago) fs::remove_all(entry, ignored);
  }
}

}  // namespace

std::string read_file(const Path& path) {
  const auto fault = [&](const std::error_code& why) {
    return cart::CallError("cannot read " + path.string() + ": " + why.message());
  };
  std::error_code error;
  const uintmax_t size = file_size(path, error);
  if (error) throw fault(error);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw fault({errno, std::generic_category()});
  }
  return bytes;
}

void replace_file(const Path& path, std::string_view bytes, FileKind kind) {
  if (path == "-") {
    write_standard_output(bytes);
    return;
  }
  host::OutputFile file(path.string(), kind);
  file.write(bytes);
  file.commit();
  check(file);
}

void replace_files(const std::map<Path, std::string>& files) {
  std::deque<host::OutputFile> written;
  for (const auto& [path, bytes] : files) {
    host::OutputFile& file = written.emplace_back(path.string());
    file.write(bytes);
    file.flush();
    check(file);
  }
  for (host::OutputFile& file : written) {
    file.commit();
    check(file);
  }
}

void make_folder(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw cart::CallError("cannot write " + folder.string() + ": " + error.message());
}

std::vector<Path> files_under(const Path& folder) {
  std::vector<Path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(files);
  return files;
}

std::string substitute(std::string_view text, const std::map<std::string, std::string>& values) {
  std::string result;
  while (!text.empty()) {
    const auto match = std::ranges::find_if(
        values, [&](const auto& entry) { return text.starts_with(entry.first); });
    const bool is_placeholder = match != values.end();
    result += is_placeholder ? match->second : text.substr(0, 1);
    text.remove_prefix(is_placeholder ? match->first.size() : 1);
  }
  return result;
}

std::string markup_text(std::string_view text) {
  return substitute(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

const Path& resource_folder() {
  static const Path kFolder = own_program().parent_path().parent_path() / "lib/cartwright";
  return kFolder;
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const Path parent = fs::temp_directory_path(error);
  if (!error) path_ = make_private_folder(parent / kScratchName, error);
  if (error) throw cart::CallError("cannot make a temporary folder: " + error.message());
  remove_abandoned_scratch_folders(path_.parent_path());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  replace_file(path_ / name, bytes);
  return file(name);
}

}  // namespace cw::toolchain
