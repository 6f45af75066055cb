#include "stdlib/system.h"

#include <algorithm>

#include "runtime/lua/execution.h"
#include "runtime/lua/p8scii.h"
#include "runtime/machine/audio/audio.h"
#include "runtime/machine/memory.h"
#include "runtime/machine/state.h"
#include "stdlib/math.h"
#include "stdlib/requests.h"
#include "stdlib/text.h"

namespace cw::lib {
namespace {

using machine::platform;
using machine::Request;
using machine::session;

enum Channel : int32_t {
  kLastPin = 0x0fe,
  kDroppedFile = 0x800,
  kDroppedImage = 0x802,
  kStandardInput = 0x804,
  kStandardOutput = 0x805,
  kPcm = 0x808,
};

// The host's streams run at 64 KiB a second.
constexpr int64_t kCyclesPerStreamedByte = 128;

// The pins take single bits, so a length there is rounded down to eighths of a byte.
constexpr Fixed kWholeBits = Fixed::from_raw(-Fixed::kOne / 8);

int32_t receive_from(machine::ByteQueue& queue, int32_t address, int32_t size) {
  const std::string_view bytes = queue.take(size);
  size = static_cast<int32_t>(bytes.size());
  machine::write_memory(address, reinterpret_cast<const uint8_t*>(bytes.data()), size);
  return size;
}

std::span<uint8_t> scratch_bytes(size_t size) {
  return {reinterpret_cast<uint8_t*>(machine::scratch(size).data()), size};
}

int32_t receive_input(int32_t address, int32_t size) {
  const std::span<uint8_t> bytes = scratch_bytes(size);
  lua::on_host_stack([&] { size = static_cast<int32_t>(platform->read_input(bytes)); });
  machine::write_memory(address, bytes.data(), size);
  return size;
}

void send(int32_t channel, int32_t address, int32_t size) {
  const std::span<uint8_t> bytes = scratch_bytes(size);
  machine::read_memory(bytes.data(), address, size);
  if (channel == kPcm) {
    const std::span samples(reinterpret_cast<const machine::Byte*>(bytes.data()), bytes.size());
    if (!machine::audio::queue_pcm(samples))
      with_memory([&] { machine::audio::queue_pcm(samples); });
  } else if (size > 0) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    lua::on_host_stack([&] { platform->print(text); });
  }
}

// The text up to its first zero byte as UTF-8, then `ending`, then a zero. It lasts as `scratch`
// does.
std::string_view for_host(std::string_view text, std::string_view ending = "") {
  text = machine::first_part(text, text.find('\0'));
  size_t size = ending.size();
  for (const char glyph : text) {
    size += lua::glyph_to_utf8(glyph).size();
  }
  char* const start = machine::scratch(size + 1).data();
  char* end = start;
  for (const char glyph : text) {
    end = std::ranges::copy(lua::glyph_to_utf8(glyph), end).out;
  }
  *std::ranges::copy(ending, end).out = '\0';
  return {start, size};
}

void send_command(std::string_view name, std::string_view argument) {
  const auto terminated_name = machine::ShortText<64>::of(name);
  const char* const utf8 = for_host(argument).data();
  lua::on_host_stack([&] { platform->command(terminated_name.c_str(), utf8); });
}

machine::SavePath log_path(std::string_view name) {
  machine::SavePath path = machine::tame_file_name(name);
  if (!path.view().ends_with(".p8l") && !path.view().ends_with(".txt")) path.append(".p8l");
  return path;
}

}  // namespace

void extcmd(Value name, Value argument) {
  const std::string_view command = text_argument(name);
  if (command == "pause") {
    machine::pause_menu.open_after_frame();
  } else if (command == "reset") {
    ask_scheduler(Request::kRestart);
  } else if (command == "shutdown") {
    ask_scheduler(Request::kQuit);
  } else if (command == "go_back" || command == "breadcrumb") {
    if (session.go_back()) ask_scheduler(Request::kRestart);
  } else {
    send_command(command, text_argument(argument));
  }
}

Fixed serial(int32_t channel, int32_t address, Value length) {
  const Fixed wanted = std::max(number_or(length, Fixed(1)), Fixed());
  int32_t size = wanted.to_int();
  switch (channel) {
    case kDroppedFile:
      size = receive_from(machine::devkit.dropped_file, address, size);
      break;
    case kDroppedImage:
      size = receive_from(machine::devkit.dropped_image, address, size);
      break;
    case kStandardInput:
      size = receive_input(address, size);
      break;
    case kStandardOutput:
    case kPcm:
      send(channel, address, size);
      break;
    default:
      // Nothing is connected to the pins, but they accept the data.
      return channel >= 0 && channel <= kLastPin ? wanted & kWholeBits : Fixed();
  }
  if (channel != kPcm) lua::charge_system(size * kCyclesPerStreamedByte);
  return Fixed(size);
}

void printh(Optional text, Value file, bool overwrite) {
  if (!text.given()) return;
  const std::string_view shown = display_text(text.value())->text();
  const std::string_view name = file.is_string() ? file.string()->text() : std::string_view();
  if (name == "@clip") return send_command("set_clipboard", shown);
  const std::string_view line = for_host(shown, "\n");
  if (name.empty()) return lua::on_host_stack([&] { platform->print(line); });
  const auto mode = overwrite ? machine::WriteMode::kReplace : machine::WriteMode::kAppend;
  with_memory([&] { machine::save_store.write_log(log_path(name), line, mode); });
}

void stop(Optional message, Optional x, Optional y, Optional colour) {
  print(message, x, y, colour);
  ask_scheduler(Request::kStop);
}

void reset() {
  machine::reset_registers();
  srand(session.next_seed());
}

}  // namespace cw::lib
