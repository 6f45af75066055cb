#include "runtime/lua/error.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

#include "runtime/lua/chunk.h"
#include "runtime/lua/coroutine.h"
#include "runtime/lua/numerals.h"
#include "runtime/lua/p8scii.h"
#include "runtime/lua/safepoint.h"
#include "runtime/lua/string.h"

namespace cw::lua {
namespace {

constexpr int kLongestTraceback = 24;

// The parts of a message. They are joined only in their final buffer, to avoid allocating.
using Message = std::initializer_list<std::string_view>;

// Writes as much as fits, and counts the full size. A text is written twice, first to measure it.
class Writer {
 public:
  enum class Encoding : uint8_t { kP8scii, kUtf8 };

  Writer(Encoding encoding, std::span<char> room) : encoding_(encoding), room_(room) {}

  size_t size() const { return size_; }

  void add(std::string_view bytes) {
    for (const char byte : bytes) {
      if (size_ < room_.size()) room_[size_] = byte;
      ++size_;
    }
  }

  void add_glyphs(Message parts) {
    for (const std::string_view part : parts) {
      for (const char& glyph : part) {
        add(encoding_ == Encoding::kUtf8 ? glyph_to_utf8(static_cast<uint8_t>(glyph))
                                         : std::string_view(&glyph, 1));
      }
    }
  }

  void add_number(uint32_t number) {
    if (number >= 10) add_number(number / 10);
    const auto digit = static_cast<char>('0' + number % 10);
    add({&digit, 1});
  }

 private:
  Encoding encoding_;
  std::span<char> room_;
  size_t size_ = 0;
};

template <typename Write>
String* make_string(Write write) {
  Writer counter(Writer::Encoding::kP8scii, {});
  write(counter);
  String* string = String::reserve(counter.size());
  Writer writer(Writer::Encoding::kP8scii, {string->bytes(), string->size()});
  write(writer);
  return string->intern();
}

std::string_view text(uint32_t index) { return running_chunk->texts[index]; }

const Site& site_of(const Frame& frame) {
  return *std::ranges::lower_bound(running_chunk->sites, frame.site, {}, &Site::number);
}

std::optional<Frame> frame_at(const Frame* frame) {
  return frame == nullptr ? std::nullopt : std::optional(*frame);
}

std::optional<Frame> caller_of(Frame frame) {
  const uint32_t call = site_of(frame).inlined_at;
  return call == 0 ? frame_at(frame.caller) : Frame{frame.caller, call};
}

// The hidden main loop has no lines to show.
std::optional<Frame> first_visible(std::optional<Frame> frame) {
  while (frame && site_of(*frame).line == 0) {
    frame = caller_of(*frame);
  }
  return frame;
}

void write_place(Writer& to, std::optional<Frame> frame) {
  if (!frame) {
    to.add(text(running_chunk->sites.front().file));
    return;
  }
  to.add(text(site_of(*frame).file));
  to.add(":");
  to.add_number(site_of(*frame).line);
}

void write_traceback(Writer& to, const Frame* innermost) {
  int shown = 0;
  for (std::optional<Frame> frame = first_visible(frame_at(innermost)); frame;
       frame = first_visible(caller_of(*frame))) {
    if (++shown > kLongestTraceback) {
      to.add("  ...\n");
      return;
    }
    to.add_glyphs({"  in ", text(site_of(*frame).function), " ("});
    write_place(to, frame);
    to.add(")\n");
  }
}

// Returns the size of the whole report, whose last byte is a newline.
size_t write_report(std::span<char> room, const Frame* frame, Message message) {
  Writer to(Writer::Encoding::kUtf8, room);
  write_place(to, first_visible(frame_at(frame)));
  to.add(": runtime error: ");
  to.add_glyphs(message);
  to.add("\n");
  write_traceback(to, frame);
  return to.size();
}

[[noreturn]] void stop_cart(const Frame* frame, Message message) {
  std::span<char> room = state.cart.execution.short_report;
  const size_t size = write_report({}, frame, message);
  if (std::byte* const memory = pages::take(size, PageUse::kCart)) {
    room = {reinterpret_cast<char*>(memory), size};
  }
  write_report(room, frame, message);
  room[std::min(size, room.size()) - 1] = '\0';
  fail_cart(room.data());
}

[[noreturn]] void raise_with_place(const Frame* frame, Message message) {
  if (running_coroutine == nullptr) stop_cart(frame, message);
  String* placed = make_string([&](Writer& to) {
    write_place(to, first_visible(frame_at(frame)));
    to.add(": ");
    to.add_glyphs(message);
  });
  fail_coroutine(placed, traceback(frame));
}

std::string_view verb_of(Attempt attempt) {
  switch (attempt) {
    case Attempt::kIndex:
      return "index";
    case Attempt::kCall:
      return "call";
    case Attempt::kArithmetic:
      return "perform arithmetic on";
    case Attempt::kConcatenate:
      return "concatenate";
    case Attempt::kLength:
      break;
  }
  return "get length of";
}

}  // namespace

String* traceback(const Frame* frame) {
  return make_string([frame](Writer& to) { write_traceback(to, frame); });
}

void raise(std::string_view message) { raise_with_place(builtin_frame, {message}); }

void raise_at(Frame frame, std::string_view message) { raise_with_place(&frame, {message}); }

void raise_value(Value message) {
  if (running_coroutine != nullptr) fail_coroutine(message, traceback(builtin_frame));
  if (message.is_string()) stop_cart(builtin_frame, {message.string()->text()});
  if (message.is_number()) stop_cart(builtin_frame, {Numeral(message.number()).text()});
  stop_cart(builtin_frame, {"(error object is a ", type_name(message), " value)"});
}

void raise_bad_argument(int position, std::string_view builtin, std::string_view expected,
                        Value got) {
  raise_with_place(builtin_frame,
                   {"bad argument #", Numeral(Fixed(position)).text(), " to '", builtin, "' (",
                    expected, " expected, got ", type_name(got), ")"});
}

void raise_out_of_memory(const Frame* frame) {
  if (running_coroutine == nullptr) stop_cart(frame, {kOutOfMemory});
  // If there is no room even for the traceback, making it calls this function again.
  bool& is_reporting = state.cart.heap.is_reporting_shortage;
  String* trace = std::exchange(is_reporting, true) ? nullptr : traceback(frame);
  is_reporting = false;
  fail_coroutine(root(Root::kOutOfMemoryMessage), trace);
}

void raise_out_of_pages(const Frame* frame) {
  if (pages::has_arena()) stop_cart(frame, {kOutOfMemory});
  raise_out_of_memory(frame);
}

void raise_comparison(Frame frame, Value a, Value b) {
  const std::string_view first = type_name(a);
  const std::string_view second = type_name(b);
  if (first == second) raise_with_place(&frame, {"attempt to compare two ", first, " values"});
  raise_with_place(&frame, {"attempt to compare ", first, " with ", second});
}

void raise_arithmetic(Frame frame, Value a, Value b) {
  if (coerce_to_number(a).is_nil()) raise_type_error(frame, Attempt::kArithmetic, a, 0);
  raise_type_error(frame, Attempt::kArithmetic, b, 1);
}

void raise_type_error(Frame frame, Attempt attempt, Value culprit, uint32_t operand) {
  const std::string_view verb = verb_of(attempt);
  const std::string_view type = type_name(culprit);
  const Site& site = site_of(frame);
  const uint32_t names[] = {site.first_operand, site.second_operand, 0};
  const std::string_view name = text(names[operand]);
  if (name.empty()) raise_with_place(&frame, {"attempt to ", verb, " a ", type, " value"});
  raise_with_place(&frame, {"attempt to ", verb, " ", name, " (a ", type, " value)"});
}

void raise_unreachable() {
  stop_cart(nullptr, {"Cartwright miscompiled this cart; please report it, and build with -O0"});
}

}  // namespace cw::lua
