#include "compiler/toolchain/code_signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/MachO.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

#include <cstring>

#include "compiler/toolchain/byte_writer.h"
#include "compiler/toolchain/files.h"
#include "compiler/toolchain/property_list.h"

namespace cw::toolchain {
namespace {

namespace macho = llvm::MachO;

constexpr int kSignedPageBits = 12;
constexpr size_t kSignedPageSize = size_t{1} << kSignedPageBits;
constexpr size_t kSegmentAlignment = 0x4000;
constexpr size_t kSignatureAlignment = 16;

// The rules say which of an app's files must be in the list. They are codesign's usual ones, less
// those for folders that these apps do not have.
constexpr std::string_view kResourceList = R"(<dict>
  <key>files</key>
  <dict>
@SHA1@  </dict>
  <key>files2</key>
  <dict>
@SHA256@  </dict>
  <key>rules</key>
  <dict>
    <key>^Resources/</key><true/>
  </dict>
  <key>rules2</key>
  <dict>
    <key>^(.*/)?\.DS_Store$</key>
    <dict><key>omit</key><true/><key>weight</key><real>2000</real></dict>
    <key>^(Frameworks|SharedFrameworks|PlugIns|Plug-ins|XPCServices|Helpers|MacOS|Library/(Automator|Spotlight|LoginItems))/</key>
    <dict><key>nested</key><true/><key>weight</key><real>10</real></dict>
    <key>^.*</key><true/>
    <key>^Info\.plist$</key>
    <dict><key>omit</key><true/><key>weight</key><real>20</real></dict>
    <key>^PkgInfo$</key>
    <dict><key>omit</key><true/><key>weight</key><real>20</real></dict>
    <key>^Resources/</key>
    <dict><key>weight</key><real>20</real></dict>
    <key>^[^/]+$</key>
    <dict><key>nested</key><true/><key>weight</key><real>10</real></dict>
  </dict>
</dict>
)";

template <typename Algorithm>
std::string digest(std::string_view bytes) {
  return llvm::toStringRef(Algorithm::hash(llvm::arrayRefFromStringRef(bytes))).str();
}

// The parts of a program's header that a signature depends on or changes. They point into it.
struct Layout {
  explicit Layout(std::string& program) {
    auto* const header = reinterpret_cast<macho::mach_header_64*>(program.data());
    char* next = program.data() + sizeof *header;
    for (uint32_t index = 0; index < header->ncmds; ++index) {
      const auto* const command = reinterpret_cast<macho::load_command*>(next);
      if (command->cmd == macho::LC_CODE_SIGNATURE) {
        signature = reinterpret_cast<macho::linkedit_data_command*>(next);
      } else if (command->cmd == macho::LC_SEGMENT_64) {
        auto* const segment = reinterpret_cast<macho::segment_command_64*>(next);
        if (std::strcmp(segment->segname, "__TEXT") == 0) text = segment;
        if (std::strcmp(segment->segname, "__LINKEDIT") == 0) link_edit = segment;
      }
      next += command->cmdsize;
    }
    if (signature != nullptr) return;
    signature = reinterpret_cast<macho::linkedit_data_command*>(next);
    *signature = {macho::LC_CODE_SIGNATURE, sizeof *signature,
                  static_cast<uint32_t>(llvm::alignTo(program.size(), kSignatureAlignment)), 0};
    header->ncmds += 1;
    header->sizeofcmds += sizeof *signature;
  }

  macho::segment_command_64* text = nullptr;
  macho::segment_command_64* link_edit = nullptr;
  macho::linkedit_data_command* signature = nullptr;
};

std::string blob(uint32_t magic, std::string_view body) {
  return BigEndian().u32(magic).u32(2 * sizeof magic + body.size()).bytes(body).take();
}

// A hash of each page of code. Before them, and numbered backwards, are those of the other parts.
std::string code_directory(std::string_view code, const macho::segment_command_64& text,
                           const Seal& seal, const std::string& requirements) {
  std::vector<std::string_view> others = {seal.resource_list, requirements, seal.info_plist};
  std::string hashes;
  for (const std::string_view part : others) {
    hashes += part.empty() ? std::string(macho::CS_SHA256_LEN, '\0') : digest<llvm::SHA256>(part);
  }
  const size_t name_offset = sizeof(macho::CS_CodeDirectory);
  const size_t first_page_offset = name_offset + seal.identifier.size() + 1 + hashes.size();
  const size_t pages = llvm::divideCeil(code.size(), kSignedPageSize);
  for (size_t page = 0; page < pages; ++page) {
    hashes += digest<llvm::SHA256>(code.substr(page * kSignedPageSize, kSignedPageSize));
  }

  BigEndian out;
  out.u32(macho::CS_SUPPORTSEXECSEG).u32(macho::CS_ADHOC).u32(first_page_offset).u32(name_offset);
  out.u32(others.size()).u32(pages).u32(code.size());
  out.u8(macho::CS_SHA256_LEN).u8(macho::CS_HASHTYPE_SHA256).u8(0).u8(kSignedPageBits);
  out.u32(0).u32(0).u32(0).u32(0).u64(0);  // No scatter list, no team, and under 4 GiB of code.
  out.u64(text.fileoff).u64(text.filesize).u64(macho::CS_EXECSEG_MAIN_BINARY);
  out.bytes(seal.identifier).u8(0).bytes(hashes);
  return blob(macho::CSMAGIC_CODEDIRECTORY, out.take());
}

std::string signature_for(std::string_view code, const macho::segment_command_64& text,
                          const Seal& seal) {
  const std::string no_requirements = blob(macho::CSMAGIC_REQUIREMENTS, BigEndian().u32(0).take());
  const std::pair<uint32_t, std::string> slots[] = {
      {macho::CSSLOT_CODEDIRECTORY, code_directory(code, text, seal, no_requirements)},
      {macho::CSSLOT_REQUIREMENTS, no_requirements},
      {macho::CSSLOT_SIGNATURESLOT, blob(macho::CSMAGIC_BLOBWRAPPER, "")}};
  const size_t index_size =
      sizeof(macho::CS_SuperBlob) + std::size(slots) * sizeof(macho::CS_BlobIndex);
  BigEndian index;
  index.u32(std::size(slots));
  std::string contents;
  for (const auto& [slot, bytes] : slots) {
    index.u32(slot).u32(index_size + contents.size());
    contents += bytes;
  }
  const std::string whole = blob(macho::CSMAGIC_EMBEDDED_SIGNATURE, index.take() + contents);
  return BigEndian().bytes(whole).align(kSignatureAlignment).take();
}

}  // namespace

std::string list_resources(const std::map<std::string, std::string>& files) {
  std::string old_style;
  std::string new_style;
  for (const auto& [path, bytes] : files) {
    const std::map<std::string, std::string> values = {
        {"@PATH@", markup_text(path)},
        {"@SHA1@", llvm::encodeBase64(digest<llvm::SHA1>(bytes))},
        {"@SHA256@", llvm::encodeBase64(digest<llvm::SHA256>(bytes))}};
    old_style += substitute("    <key>@PATH@</key><data>@SHA1@</data>\n", values);
    new_style += substitute(
        "    <key>@PATH@</key><dict><key>hash2</key><data>@SHA256@</data></dict>\n", values);
  }
  return property_list(substitute(kResourceList, {{"@SHA1@", old_style}, {"@SHA256@", new_style}}));
}

// The header gives the signature's size and is itself signed, so the signature is made twice.
std::string sign_program(std::string program, const Seal& seal) {
  program.resize(Layout(program).signature->dataoff);
  const Layout layout(program);
  layout.signature->datasize = signature_for(program, *layout.text, seal).size();
  layout.link_edit->filesize =
      program.size() + layout.signature->datasize - layout.link_edit->fileoff;
  layout.link_edit->vmsize = llvm::alignTo(layout.link_edit->filesize, kSegmentAlignment);
  return program + signature_for(program, *layout.text, seal);
}

}  // namespace cw::toolchain
