#include "compiler/package/extras.h"

#include <set>

#include "compiler/cart/error.h"
#include "compiler/cart/format.h"

namespace cw::package {
namespace {

namespace fs = std::filesystem;
using toolchain::ZipContents;

// They are held in memory, once for each zip.
constexpr uintmax_t kMostMib = 256;

// The file or folder that unzipping this path makes at the top level.
std::string top_name(const std::string& path) {
  return cart::lower_case(path.substr(0, path.find('/')));
}

void refuse_clashes(const auto& files, const ZipContents& extras) {
  std::set<std::string> taken;
  for (const auto& [path, file] : files) {
    taken.insert(top_name(path));
  }
  for (const auto& [path, file] : extras) {
    if (taken.contains(top_name(path))) {
      throw cart::CallError("cannot add " + path + ": the zip already has something of that name");
    }
  }
}

class ExtraReader {
 public:
  ZipContents read(const fs::path& path) {
    fs::path whole = fs::absolute(path).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    const fs::path name = whole.filename();
    if (!fs::is_directory(path)) return {read_one(path, name)};
    ZipContents files;
    for (const fs::path& file : toolchain::files_under(path)) {
      files.insert(read_one(path / file, name / file));
    }
    return files;
  }

 private:
  ZipContents::value_type read_one(const fs::path& path, const fs::path& name) {
    const auto fault = [&](const std::string& why) {
      return cart::CallError("cannot add " + cart::printable(path.string()) + ": " + why);
    };
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (error) throw fault(error.message());
    total_size_ += size;
    if (total_size_ > kMostMib << 20) {
      throw fault("extra files may come to " + std::to_string(kMostMib) + " MiB in all");
    }
    const std::string entry = name.generic_string();
    if (cart::printable(entry) != entry) throw fault("its name is not one line of UTF-8 text");
    const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
    using toolchain::FileKind;
    return {entry, {toolchain::read_file(path), runs ? FileKind::kExecutable : FileKind::kData}};
  }

  uintmax_t total_size_ = 0;
};

}  // namespace

ZipContents read_extras(const std::vector<std::string>& paths) {
  ExtraReader reader;
  ZipContents extras;
  for (const std::string& path : paths) {
    ZipContents files = reader.read(path);
    refuse_clashes(extras, files);
    extras.merge(files);
  }
  return extras;
}

void add_extras(ZipPlan& plan, const ZipContents& extras) {
  refuse_clashes(plan, extras);
  for (const auto& [path, file] : extras) {
    plan[path] = {[&bytes = file.bytes] { return bytes; }, file.kind};
  }
}

}  // namespace cw::package
