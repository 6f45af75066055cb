#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "compiler/cart/error.h"
#include "compiler/cli/commands.h"

namespace cw::cli {

void run(const CompileOptions& options, std::vector<std::string> player_arguments) {
  Translation translation = translate(options);
  const std::string program = compile(translation, options, toolchain::kDesktop);

  std::vector<char*> arguments = {translation.name.data()};
  for (std::string& argument : player_arguments) {
    arguments.push_back(argument.data());
  }
  arguments.push_back(nullptr);

  // Started from memory, the program does not mind a cache that is full, read-only or being pruned.
  const int file = memfd_create("cart", MFD_CLOEXEC);
  if (file >= 0 && write(file, program.data(), program.size()) == std::ssize(program)) {
    fexecve(file, arguments.data(), environ);
  }
  throw cart::CallError("cannot start the cart: " + std::string(std::strerror(errno)));
}

}  // namespace cw::cli
