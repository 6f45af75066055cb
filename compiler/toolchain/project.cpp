#include "compiler/toolchain/project.h"

#include <cctype>
#include <fstream>
#include <map>
#include <set>

#include "compiler/cart/error.h"

namespace cw::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMarker = ".cartwright-project";
constexpr const char* kRuntimeFolder = "cartwright";

// CMake and the build tools it drives give meaning to most punctuation.
std::string cmake_name(std::string name) {
  for (char& c : name) {
    if (std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '-') c = '_';
  }
  if (name.front() == '-') name.front() = '_';
  return name;
}

// Ninja and Make take these for targets or files of their own.
std::string program_name(const std::string& name) {
  static const std::set<std::string> kTaken = {"all",
                                               "clean",
                                               "help",
                                               "depend",
                                               "preinstall",
                                               "default_target",
                                               "edit_cache",
                                               "rebuild_cache",
                                               "cmake_check_build_system",
                                               "cmake_force",
                                               "CMakeFiles",
                                               "Makefile",
                                               "cartwright_runtime"};
  return kTaken.contains(name) ? name + "_player" : name;
}

std::string cmake_lists(const std::string& name) {
  return substitute(read_file(source_folder() / "project.cmake.in"),
                    {{"@NAME@", cmake_name(name)}, {"@PROGRAM@", program_name(cmake_name(name))}});
}

void claim(const Path& folder) {
  // In this order, since another `emit` may be claiming it too.
  if (!fs::is_empty(folder) && !fs::exists(folder / kMarker)) {
    throw cart::CallError(folder.string() +
                          " is not empty, and `cartwright emit` did not write it");
  }
  if (fs::exists(folder / kMarker)) return;
  // In place, so that it is the first thing there. Only its name matters.
  std::ofstream(folder / kMarker, std::ios::binary)
      << "`cartwright emit` wrote this folder, and may write it again.\n";
}

void update(const Path& folder, const std::map<Path, std::string>& files) {
  std::map<Path, std::string> changed;
  for (const auto& [file, text] : files) {
    const Path path = folder / file;
    make_folder(path.parent_path());
    if (!fs::exists(path) || read_file(path) != text) changed[path] = text;
  }
  replace_files(changed);
  for (const Path& file : files_under(folder / kRuntimeFolder)) {
    if (!files.contains(kRuntimeFolder / file)) fs::remove(folder / kRuntimeFolder / file);
  }
}

}  // namespace

void write_project(const Path& folder, const std::string& name, const std::string& source) {
  std::map<Path, std::string> files = {{"CMakeLists.txt", cmake_lists(name)}, {"cart.cpp", source}};
  for (const Path& file : files_under(source_folder())) {
    if (file.extension() == ".in") continue;
    files[kRuntimeFolder / file] = read_file(source_folder() / file);
  }

  const bool is_new = !fs::exists(folder);
  make_folder(folder);
  claim(folder);
  try {
    update(folder, files);
  } catch (const cart::CallError&) {
    std::error_code ignored;
    if (is_new) fs::remove_all(folder, ignored);
    throw;
  }
}

}  // namespace cw::toolchain
