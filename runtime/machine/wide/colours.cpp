#include "runtime/machine/wide/wide.h"

#if CW_BUILDS_WIDE

#include "runtime/machine/wide/row.h"

namespace cw::machine::wide {

CW_WIDE void look_up_colours(std::span<const uint8_t> packed, U8x16 palette, uint8_t* colours) {
  const Row table = table_of(palette);
  const Row nibbles = multiples_of(4);
  // Half a row of pixels makes a vector of colours.
  for (size_t at = 0; at < packed.size(); at += kRowBytes / 2) {
    const Row octets = Row(_mm512_cvtepu32_epi64(_mm256_loadu_epi8(&packed[at])));
    store_row(colours + 2 * at, pick_bytes(table, pick_bits(octets, nibbles)));
  }
}

}  // namespace cw::machine::wide

#endif
