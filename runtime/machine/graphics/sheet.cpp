#include "runtime/machine/graphics/sheet.h"

#include <algorithm>

#include "runtime/machine/buffer.h"

namespace cw::machine {

const Byte* remapped_source_sheet(int32_t first_row, int32_t last_row) {
  const Byte* const sheet = mapped_sheet();
  if (sheet != mapped_screen()) return sheet;

  auto* const copy = reinterpret_cast<Byte*>(scratch(kScreenBytes).data());
  const int32_t start = std::min(first_row, last_row) * kRowBytes;
  const int32_t end = (std::max(first_row, last_row) + 1) * kRowBytes;
  std::copy(sheet + start, sheet + end, copy + start);
  return copy;
}

}  // namespace cw::machine
