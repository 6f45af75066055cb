#include "compiler/bench/runs.h"

#include <numeric>

#include "compiler/cart/error.h"
#include "compiler/toolchain/profiling.h"

namespace cw::bench {
namespace {

using profiler::PictureRecord;

template <typename Record>
void read(const toolchain::ScratchFolder& folder, std::vector<Record>& records) {
  const std::string bytes = toolchain::read_file(folder.file(Record::kFile));
  records.resize(bytes.size() / sizeof(Record));
  bytes.copy(reinterpret_cast<char*>(records.data()), records.size() * sizeof(Record));
}

int64_t sum(const std::vector<PictureRecord>& pictures, int64_t PictureRecord::* field) {
  return std::transform_reduce(pictures.begin(), pictures.end(), int64_t{0}, std::plus(),
                               [field](const PictureRecord& each) { return each.*field; });
}

}  // namespace

int64_t Run::cycles() const { return sum(pictures, &PictureRecord::cycles); }
int64_t Run::native_ns() const { return sum(pictures, &PictureRecord::native_ns); }

Executable::Executable(const std::string& bytes) {
  toolchain::replace_file(path_, bytes, toolchain::FileKind::kExecutable);
}

Run Executable::play_aloud(const toolchain::Arguments& player_options) const {
  return start(player_options, 0, /*quiet=*/false);
}

Run Executable::play(const toolchain::Arguments& player_options, int64_t sample_interval_ns) const {
  return start(player_options, sample_interval_ns, /*quiet=*/true);
}

std::string Executable::screenshot(toolchain::Arguments player_options) const {
  const std::string file = folder_.file("screenshot.png");
  player_options.insert(player_options.end(), {"--screenshot", file});
  play(player_options);
  return toolchain::read_file(file);
}

Run Executable::start(toolchain::Arguments arguments, int64_t sample_interval_ns,
                      bool quiet) const {
  arguments.insert(arguments.begin(), {folder_.file(""), std::to_string(sample_interval_ns)});
  if (const int exit_code = toolchain::run_program(path_, arguments, quiet)) {
    if (quiet) throw cart::CallError("the cart failed when it was played again");
    throw PlayerFailed{exit_code};
  }
  Run run;
  read(folder_, run.pictures);
  read(folder_, run.nodes);
  read(folder_, run.places);
  read(folder_, run.samples);
  return run;
}

}  // namespace cw::bench
