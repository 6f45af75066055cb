// What the machine asks of the world outside. The defaults suit a world with nothing in it.
//
// These need a real stack: code on the cart's fiber reaches them through `lua::on_host_stack`. Text
// is UTF-8. A path is relative to the data folder, and cannot lead out of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cw::machine {

enum class ReadOutcome : uint8_t { kRead, kMissing, kFailed };
enum class WriteMode : uint8_t { kReplace, kAppend };

class Platform {
 public:
  virtual void print(std::string_view /*bytes*/) {}
  virtual size_t read_input(std::span<uint8_t> /*bytes*/) { return 0; }
  virtual void warn(const std::string& /*message*/) {}
  // An `extcmd` that only the host can carry out.
  virtual void command(const std::string& /*name*/, const std::string& /*argument*/) {}

  virtual ReadOutcome read_file(const std::string& /*path*/, std::string& /*contents*/) {
    return ReadOutcome::kMissing;
  }
  virtual bool write_file(const std::string& /*path*/, std::string_view /*contents*/, WriteMode) {
    return true;
  }

 protected:
  ~Platform() = default;
};

inline Platform* platform = nullptr;

}  // namespace cw::machine
