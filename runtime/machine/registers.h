// The draw state (0x5f00-0x5f3f) and the hardware state (0x5f40-0x5f7f), by name.
//
// A register is an index into `ram`. Remapping never moves this page, so it is read directly.
#pragma once

#include <cstdint>

#include "runtime/machine/ram.h"

namespace cw::machine {

namespace reg {

inline constexpr int32_t kFirst = 0x5f00;
inline constexpr int32_t kEnd = 0x5f80;

inline constexpr int32_t kDrawPalette = 0x5f00;     // 16 entries: a colour, and kTransparent.
inline constexpr int32_t kDisplayPalette = 0x5f10;  // 16 entries.
inline constexpr int32_t kClipLeft = 0x5f20;
inline constexpr int32_t kClipTop = 0x5f21;
inline constexpr int32_t kClipRight = 0x5f22;   // Exclusive.
inline constexpr int32_t kClipBottom = 0x5f23;  // Exclusive.
inline constexpr int32_t kLeftMargin = 0x5f24;
inline constexpr int32_t kPen = 0x5f25;  // The high nibble colours a fill pattern's 1 bits.
inline constexpr int32_t kCursorX = 0x5f26;
inline constexpr int32_t kCursorY = 0x5f27;
inline constexpr int32_t kCameraX = 0x5f28;  // 16 bits.
inline constexpr int32_t kCameraY = 0x5f2a;  // 16 bits.
inline constexpr int32_t kScreenMode = 0x5f2c;
inline constexpr int32_t kDevkit = 0x5f2d;  // DevkitFlag.
inline constexpr int32_t kKeptAtPrompt = 0x5f2e;
inline constexpr int32_t kAudioPause = 0x5f2f;  // 1: paused. 2: plays on in the pause menu.
inline constexpr int32_t kSuppressPause = 0x5f30;
inline constexpr int32_t kFillPattern = 0x5f31;  // 16 bits.
inline constexpr int32_t kFillFlags = 0x5f33;    // FillFlag.
inline constexpr int32_t kColourFlags = 0x5f34;  // ColourFlag.
inline constexpr int32_t kLineEndInvalid = 0x5f35;
inline constexpr int32_t kFeatures = 0x5f36;  // Feature.
inline constexpr int32_t kKeepRamAfterEditor = 0x5f37;
inline constexpr int32_t kTlineWrapX = 0x5f38;
inline constexpr int32_t kTlineWrapY = 0x5f39;
inline constexpr int32_t kTlineOffsetX = 0x5f3a;
inline constexpr int32_t kTlineOffsetY = 0x5f3b;
inline constexpr int32_t kLineEndX = 0x5f3c;  // 16 bits.
inline constexpr int32_t kLineEndY = 0x5f3e;  // 16 bits.

inline constexpr int32_t kAudioRate = 0x5f40;  // These four have bits for each channel.
inline constexpr int32_t kAudioReverb = 0x5f41;
inline constexpr int32_t kAudioDistortion = 0x5f42;
inline constexpr int32_t kAudioLowPass = 0x5f43;
inline constexpr int32_t kRandomState = 0x5f44;  // Two words of 32 bits.
inline constexpr int32_t kButtons = 0x5f4c;      // A byte for each of 8 players.
inline constexpr int32_t kSheetPage = 0x5f54;
inline constexpr int32_t kScreenPage = 0x5f55;
inline constexpr int32_t kMapPage = 0x5f56;
inline constexpr int32_t kMapWidth = 0x5f57;       // 0 is 256.
inline constexpr int32_t kPrintDefaults = 0x5f58;  // 4 bytes; the last three have a second use:
inline constexpr int32_t kOutsideSheet = 0x5f59;
inline constexpr int32_t kOutsideMap = 0x5f5a;
inline constexpr int32_t kOutsideScreen = 0x5f5b;
inline constexpr int32_t kRepeatDelay = 0x5f5c;
inline constexpr int32_t kRepeatInterval = 0x5f5d;
inline constexpr int32_t kBitplanes = 0x5f5e;  // Low nibble: write mask. High nibble: read mask.
inline constexpr int32_t kSecondaryMode = 0x5f5f;
inline constexpr int32_t kSecondaryPalette = 0x5f60;  // 16 entries.
inline constexpr int32_t kScanlineBits = 0x5f70;      // 16 bytes: a bit for each line.

}  // namespace reg

// Bits of an entry in the draw palette that make sprites skip the colour. `palt` sets kTransparent,
// but any bit of kAnyTransparent has the effect.
inline constexpr int32_t kTransparent = 0x10;
inline constexpr int32_t kAnyTransparent = 0xf0;
inline constexpr int32_t kDefaultPen = 6;
inline constexpr int32_t kAllBitplanes = 0xff;

enum DevkitFlag : uint8_t {
  kDevkitEnabled = 0x1,
  kDevkitMouseAsButtons = 0x2,
  kDevkitPointerLock = 0x4,
};

enum FillFlag : uint8_t {
  kFillTransparent = 0x1,
  kFillSprites = 0x2,
  kFillSecondaryPalette = 0x4,
};

// What a colour argument may carry besides the pen.
enum ColourFlag : uint8_t {
  kColourCarriesPattern = 0x1,
  kColourCarriesInversion = 0x2,
};

enum Feature : uint8_t {
  kFeatureExtraDisplays = 0x01,
  kFeatureEvenCircles = 0x02,
  kFeatureNoNewline = 0x04,
  kFeatureDrawTileZero = 0x08,
  kFeatureOutsideValues = 0x10,
  kFeatureUnfilteredPcm = 0x20,
  kFeatureNoScroll = 0x40,
  kFeatureWrapText = 0x80,
};

inline bool has_feature(Feature feature) { return (ram[reg::kFeatures] & feature) != 0; }

// How many low bits of a raw `tline` coordinate are the fraction of a texel. This is the only draw
// state that has no address.
inline constexpr int32_t kDefaultTlinePrecision = 13;
inline constexpr int32_t kMaxTlinePrecision = 31;

// Rewrites every register but the text cursor, the left margin and the random state, which the
// caller seeds.
void reset_registers();

}  // namespace cw::machine
