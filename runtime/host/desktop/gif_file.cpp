#include "runtime/host/desktop/gif_file.h"

#ifndef CW_NO_GIF
#include <gif_lib.h>
#endif

#include <algorithm>

#include "runtime/host/common/fault.h"

namespace cw::host {
namespace {

constexpr int64_t kShortestDelay = 2;

int64_t hundredths_at(int64_t tick) { return tick * 100 / CW_TICK_RATE; }

}  // namespace

#ifdef CW_NO_GIF

GifFile::GifFile(const std::string& path, int scale) : file_(path), scale_(scale) {
  throw Fault("this program was built without GIF support");
}

GifFile::~GifFile() = default;

void GifFile::write_pending(int64_t /*hundredths*/) {}

void GifFile::finish(int64_t /*tick*/) {}

#else

namespace {

constexpr int kBitsPerIndex = 5;

// In screen pixels, inclusive.
struct Box {
  int left, top, right, bottom;
};

// At least one pixel, since a frame cannot be empty.
Box changed_box(const std::optional<Picture>& before, const Picture& after) {
  constexpr int kLast = CW_SCREEN_SIDE - 1;
  if (!before) return {0, 0, kLast, kLast};
  Box box = {kLast, kLast, 0, 0};
  for (int pixel = 0; pixel < CW_SCREEN_PIXELS; ++pixel) {
    if ((*before)[pixel] == after[pixel]) continue;
    const int x = pixel % CW_SCREEN_SIDE;
    const int y = pixel / CW_SCREEN_SIDE;
    box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x), y};
  }
  return box.left > box.right ? Box{0, 0, 0, 0} : box;
}

// Write errors collect in the OutputFile, so giflib can fail only for lack of memory.
int write_bytes(GifFileType* gif, const GifByteType* bytes, int size) {
  static_cast<OutputFile*>(gif->UserData)->write(bytes, size);
  return size;
}

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view kApplication = "NETSCAPE2.0";
  constexpr uint8_t kLoopForEver[] = {1, 0, 0};
  EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(gif, kApplication.size(), kApplication.data());
  EGifPutExtensionBlock(gif, sizeof kLoopForEver, kLoopForEver);
  EGifPutExtensionTrailer(gif);
}

void put_delay(GifFileType* gif, int64_t hundredths) {
  GraphicsControlBlock control = {};
  control.DisposalMode = DISPOSE_DO_NOT;
  control.DelayTime = static_cast<int>(std::clamp<int64_t>(hundredths, kShortestDelay, UINT16_MAX));
  control.TransparentColor = NO_TRANSPARENT_COLOR;
  GifByteType extension[4];
  const size_t size = EGifGCBToExtension(&control, extension);
  EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(size), extension);
}

}  // namespace

GifFile::GifFile(const std::string& path, int scale) : file_(path), scale_(scale) {
  int error = 0;
  gif_ = EGifOpen(&file_, write_bytes, &error);
  if (gif_ == nullptr) throw Fault("cannot write " + path + ": " + GifErrorString(error));

  GifColorType colours[kImageColours];
  for (int index = 0; index < kImageColours; ++index) {
    const Rgb colour = image_colour(index);
    colours[index] = {colour.red, colour.green, colour.blue};
  }
  const ColorMapObject palette = {kImageColours, kBitsPerIndex, false, colours};
  EGifSetGifVersion(gif_, true);
  EGifPutScreenDesc(gif_, CW_SCREEN_SIDE * scale, CW_SCREEN_SIDE * scale, 8, 0, &palette);
  put_endless_loop(gif_);
}

GifFile::~GifFile() {
  if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifFile::write_pending(int64_t hundredths) {
  const Box box = changed_box(written_, *pending_);
  const int left = box.left * scale_;
  const int top = box.top * scale_;
  const int width = (box.right + 1) * scale_ - left;
  const int height = (box.bottom + 1) * scale_ - top;
  std::vector<uint8_t> image = enlarge(*pending_, scale_);

  put_delay(gif_, hundredths);
  EGifPutImageDesc(gif_, left, top, width, height, false, nullptr);
  for (int y = top; y < top + height; ++y) {
    EGifPutLine(gif_, &image[y * CW_SCREEN_SIDE * scale_ + left], width);
  }
  written_ = pending_;
}

void GifFile::finish(int64_t tick) {
  if (!pending_) pending_.emplace();
  write_pending(hundredths_at(tick) - pending_since_);
  EGifCloseFile(gif_, nullptr);
  gif_ = nullptr;
}

#endif

void GifFile::add(const Picture& picture, int64_t tick) {
  const int64_t now = hundredths_at(tick);
  if (!pending_ || now - pending_since_ >= kShortestDelay) {
    if (pending_) write_pending(now - pending_since_);
    pending_since_ = now;
  }
  pending_ = picture;
}

}  // namespace cw::host
