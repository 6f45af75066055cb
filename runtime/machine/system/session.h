// The state that outlives one cart's run: which cart is loaded, how it got there, and what it wants
// next.
//
// The cart cannot restart itself from its own fiber. It leaves a request here and suspends, and the
// scheduler carries the request out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/lua/fixed.h"
#include "runtime/machine/buffer.h"
#include "runtime/machine/bundle.h"

namespace cw::machine {

enum class Request : uint8_t {
  kNone,     // The cart is out of cycles.
  kFlip,     // Show the screen, and go on in the next frame.
  kMenu,     // Open the pause menu, and go on in this frame.
  kRestart,  // Start `Session::cart` afresh.
  kStop,
  kQuit,
};

struct Breadcrumb {
  Buffer label;
  const Cartridge* cart = nullptr;
  Buffer parameter;
};

struct Date {
  int32_t year, month, day, hour, minute, second;
};

Date date_at(int64_t unix_seconds);

class Session {
 public:
  // Each returns false, and changes nothing, if there is no memory.
  bool set_parameter(std::string_view text);
  // With a label, it remembers the present cart as the one to come back to.
  bool switch_to(const Cartridge& next, std::optional<std::string_view> label,
                 std::string_view next_parameter);

  // Null if there is none.
  const Breadcrumb* breadcrumb() const;
  // Makes the last breadcrumb's cart the present one. False if there is none.
  bool go_back();

  // The first is `seed`; the rest follow from it, so that restarts replay too.
  Fixed next_seed();

  const Cartridge* cart = nullptr;
  Buffer parameter;
  std::optional<Buffer> site;  // Only in a web page.
  Request request = Request::kNone;
  int32_t load_outcome = 0;

  Fixed seed;
  // The wall clock, which the host sets and each tick advances.
  int64_t unix_time_in_ticks = 0;
  int32_t utc_offset_seconds = 0;
  // Whether to hide the one thing that differs between targets: the heap's size.
  bool constant_memory_stats = false;

 private:
  // Carts that load each other in a ring would otherwise add breadcrumbs without end.
  static constexpr size_t kMaxBreadcrumbs = 16;

  void leave_breadcrumb(const Buffer& label);

  std::array<Breadcrumb, kMaxBreadcrumbs> breadcrumbs_;
  size_t breadcrumb_count_ = 0;
};

}  // namespace cw::machine
