// Copies texels to the screen on a machine without vectors, with the same results as sprite_ink.h.
//
// Coordinates here are screen coordinates that have already been clipped.
#pragma once

#include <cstdint>

#include "runtime/machine/graphics/axis.h"
#include "runtime/machine/graphics/octet.h"

namespace cw::machine {

class OctetInk {
 public:
  // Reads the draw state, which must then stay as it is.
  OctetInk();

  void draw(const Byte* sheet, const Axis& columns, const Axis& rows) const;

  // A strip of the sheet, one octet wide. `source` is its octet for the screen row `top`, and `x`
  // is where its first pixel would go. `coverage` leaves out the clipped pixels.
  struct Column {
    const Byte* source;
    int32_t source_step;
    int32_t x;
    int32_t top;
    int32_t bottom;
    Octet coverage;
  };

  void draw_column(const Column& column) const { draw_column_(*this, column); }

 private:
  enum class Kind : uint8_t {
    kKeyed,  // No colour is changed, and at most one is transparent. This is the usual case.
    kRecoloured,
    kPatterned,
  };

  struct Paint {
    Octet mask;
    Octet colours;
  };

  template <Kind kKind>
  Paint shade(Octet texels, int32_t x, int32_t y) const;
  template <Kind kKind, bool kMirrored>
  static void draw_column_as(const OctetInk& ink, const Column& column);
  template <Kind kKind>
  void draw_as(const Byte* sheet, const Axis& columns, const Axis& rows) const;
  template <Kind kKind>
  void draw_scaled(const Byte* sheet, const Axis& columns, const Axis& rows) const;

  Byte* screen_ = mapped_screen();
  Kind kind_ = Kind::kRecoloured;
  void (*draw_column_)(const OctetInk& ink, const Column& column) = nullptr;
  Octet readable_;
  Octet writable_;
  Octet key_ = 0;     // The transparent colour, in every pixel.
  Octet opaque_ = 0;  // All ones if there is no such colour.
};

}  // namespace cw::machine
