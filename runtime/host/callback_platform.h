// The machine's view of the callbacks that a host gave to cw_start, any of which may be null.
#pragma once

#include "runtime/host/cartwright.h"
#include "runtime/machine/system/platform.h"

namespace cw::host {

class CallbackPlatform final : public machine::Platform {
 public:
  explicit CallbackPlatform(const cw_config& config) : config_(config) {}

  void print(std::string_view bytes) override;
  size_t read_input(std::span<uint8_t> bytes) override;
  void warn(const char* message) override { report(CW_WARNING, message); }
  void command(const char* name, const char* argument) override;
  machine::ReadOutcome read_file(const char* path, std::string_view& contents) override;
  bool write_file(const char* path, std::string_view contents, machine::WriteMode mode) override;

  void report(int severity, const char* message) const;

 private:
  cw_config config_;
};

}  // namespace cw::host
