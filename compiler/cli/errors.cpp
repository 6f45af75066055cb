#include <cstdio>
#include <new>

#include "compiler/cart/error.h"
#include "compiler/cli/commands.h"

namespace cw::cli {

ExitCode reporting_errors(const std::function<void()>& work) {
  try {
    work();
    return kSuccess;
  } catch (const cart::CartError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return kCartFault;
  } catch (const std::bad_alloc&) {
    std::fputs("cartwright: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cartwright: error: %s\n", error.what());
  }
  return kCallFault;
}

}  // namespace cw::cli
