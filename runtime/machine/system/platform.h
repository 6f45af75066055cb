// What the machine asks of the world outside. The defaults suit a world with nothing in it.
//
// These need a real stack: code on the cart's fiber reaches them through `lua::on_host_stack`. Text
// is UTF-8. A path is relative to the data folder, and cannot lead out of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cw::machine {

enum class ReadOutcome : uint8_t { kRead, kMissing, kFailed };
enum class WriteMode : uint8_t { kReplace, kAppend };

class Platform {
 public:
  virtual void print(std::string_view /*bytes*/) {}
  virtual size_t read_input(std::span<uint8_t> /*bytes*/) { return 0; }
  virtual void warn(const char* /*message*/) {}
  // An `extcmd` that only the host can carry out.
  virtual void command(const char* /*name*/, const char* /*argument*/) {}

  // The contents last until the next call.
  virtual ReadOutcome read_file(const char* /*path*/, std::string_view& /*contents*/) {
    return ReadOutcome::kMissing;
  }
  virtual bool write_file(const char* /*path*/, std::string_view /*contents*/, WriteMode) {
    return true;
  }

 protected:
  ~Platform() = default;
};

inline Platform* platform = nullptr;

}  // namespace cw::machine
