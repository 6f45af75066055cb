// Apple's ad hoc signatures, which name no signer and only prove that nothing has changed. Apple
// silicon runs no program without one, and calls an app damaged unless it covers the app's files.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cw::toolchain {

// What a signature covers besides the code. A program outside an app has only an identifier.
struct Seal {
  std::string identifier;
  std::string info_plist = {};
  std::string resource_list = {};  // From list_resources().
};

// An app's _CodeSignature/CodeResources, for files by their paths from its Contents folder.
std::string list_resources(const std::map<std::string, std::string>& files);

// `program` is a 64-bit Mach-O file with a signature to replace, or room for one more load command.
std::string sign_program(std::string program, const Seal& seal);

}  // namespace cw::toolchain
