// Behind either header, any bytes are a CartError, or code no longer than the header says.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "compiler/cart/code_area.h"
#include "compiler/cart/error.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace std::string_literals;
  for (std::string area : {"\0pxa"s, ":c:\0"s}) {
    area.append(reinterpret_cast<const char*>(data), size);
    try {
      const std::string code = cw::cart::decode_code_area(area, "cart");
      if (code.size() > (size_t{data[0]} << 8 | data[1])) std::abort();
    } catch (const cw::cart::CartError&) {
      continue;
    }
  }
  return 0;
}
