#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "compiler/cart/error.h"
#include "compiler/cli/commands.h"
#include "compiler/cli/footprint.h"
#include "compiler/toolchain/firmware.h"
#include "compiler/toolchain/memory_files.h"

namespace cw::cli {
namespace {

[[noreturn]] void become(const std::string& program, std::vector<std::string> words,
                         const std::vector<std::string>& more_words) {
  words.insert(words.end(), more_words.begin(), more_words.end());
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  execv(program.c_str(), arguments.data());
  throw cart::CallError("cannot start the cart: " + std::string(std::strerror(errno)));
}

}  // namespace

void run(const CompileOptions& options, const toolchain::Target& target,
         const std::vector<std::string>& player_arguments) {
  const Translation translation = translate(options, target.takes_parts);
  const std::string bytes = compile(translation, options, target);
  // Started from memory, the program does not mind a cache that is full, read-only or being pruned.
  const toolchain::MemoryFile program(bytes);
  if (target.name == toolchain::kDesktop.name)
    become(program.path(), {translation.name}, player_arguments);

  check_footprint(bytes, options.ram_kib);
  program.share();
  const std::vector<std::string> player = toolchain::firmware_player(program.path());
  become(player.front(), player, player_arguments);
}

}  // namespace cw::cli
