#include "compiler/toolchain/zip.h"

#include <sys/stat.h>
#include <zip.h>

#include "compiler/cart/error.h"

namespace cw::toolchain {

std::string make_zip(const ZipContents& files) {
  constexpr zip_uint16_t kFirstOf1980 = 1 << 5 | 1;
  constexpr zip_uint32_t kReadableFile = zip_uint32_t{S_IFREG | 0644} << 16;
  constexpr zip_uint32_t kExecutableFile = zip_uint32_t{S_IFREG | 0755} << 16;

  const ScratchFolder scratch;
  const std::string path = scratch.file("archive.zip");
  zip_t* const archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  if (archive == nullptr) throw cart::CallError("cannot write " + host::describe_failure(path));
  const auto fail = [&] {
    const std::string reason = zip_strerror(archive);
    zip_discard(archive);
    throw cart::CallError("cannot write " + path + ": " + reason);
  };
  for (const auto& [name, file] : files) {
    zip_source_t* const source =
        zip_source_buffer(archive, file.bytes.data(), file.bytes.size(), 0);
    const zip_int64_t index = zip_file_add(archive, name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) fail();
    zip_file_set_dostime(archive, index, 0, kFirstOf1980, 0);
    zip_file_set_external_attributes(
        archive, index, 0, ZIP_OPSYS_UNIX,
        file.kind == FileKind::kExecutable ? kExecutableFile : kReadableFile);
  }
  if (zip_close(archive) != 0) fail();
  return read_file(path);
}

}  // namespace cw::toolchain
