#include "compiler/bench/runs.h"

#include "compiler/cart/error.h"
#include "compiler/toolchain/recipe.h"

namespace cw::bench {
namespace {

using profiler::PictureRecord;
using toolchain::Arguments;
using toolchain::operator+;  // NOLINT(misc-unused-using-decls)

template <typename Record>
void read(const toolchain::ScratchFolder& folder, std::vector<Record>& records) {
  const std::string bytes = toolchain::read_file(folder.file(Record::kFile));
  records.resize(bytes.size() / sizeof(Record));
  bytes.copy(reinterpret_cast<char*>(records.data()), records.size() * sizeof(Record));
}

int64_t sum(const std::vector<PictureRecord>& pictures, Range range,
            int64_t PictureRecord::* field) {
  int64_t total = 0;
  for (int64_t number = range.first; number <= std::min<int64_t>(range.last, std::ssize(pictures));
       ++number) {
    total += pictures[number - 1].*field;
  }
  return total;
}

}  // namespace

int64_t Run::cycles(Range range) const { return sum(pictures, range, &PictureRecord::cycles); }

int64_t Run::native_ns(Range range) const {
  return sum(pictures, range, &PictureRecord::native_ns);
}

std::string_view Run::bytes_at(profiler::Extent extent) const {
  return std::string_view(span_bytes).substr(extent.start, extent.size);
}

Executable::Executable(const std::string& bytes) {
  toolchain::replace_file(path_, bytes, toolchain::FileKind::kExecutable);
}

Run Executable::play(const Arguments& player_options, const Request& request, Heard heard) const {
  start(Arguments{path_, folder_.file("")} + player_options, request, heard);
  Run run;
  read(folder_, run.pictures);
  read(folder_, run.samples);
  read(folder_, run.nodes);
  read(folder_, run.spans);
  run.span_bytes = toolchain::read_file(folder_.file(profiler::kSpanBytesFile));
  return run;
}

DeviceRun Executable::play_firmware(const Arguments& player, const Arguments& player_options,
                                    Range range) const {
  start(player + Arguments{"--profile", folder_.file("")} + player_options, {.range = range},
        Heard::kErrors);
  DeviceRun run;
  read(folder_, run.pictures);
  read(folder_, run.samples);
  return run;
}

void Executable::start(const Arguments& command, const Request& request, Heard heard) const {
  folder_.write(Request::kFile, {reinterpret_cast<const char*>(&request), sizeof request});
  using toolchain::Sink;
  const int exit_code = toolchain::run_program(
      {.command = command,
       .output = heard == Heard::kEverything ? Sink::kOurErrors : Sink::kNowhere,
       .errors = heard == Heard::kNothing ? Sink::kNowhere : Sink::kOurErrors});
  if (exit_code == 0) return;
  if (heard == Heard::kNothing) throw cart::CallError("the cart failed when it was played again");
  throw PlayerFailed{exit_code};
}

}  // namespace cw::bench
