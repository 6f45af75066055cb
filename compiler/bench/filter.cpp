#include "compiler/bench/filter.h"

#include <re2/re2.h>

#include <utility>

#include "compiler/cart/error.h"

namespace cw::bench {
namespace {

void narrow_stacks(Profile& profile) {
  std::vector<bool> matches(profile.outline->functions.size());
  for (const Item& function : profile.whole.functions) {
    matches[function.id] = true;
  }
  std::vector<bool> is_kept;
  for (Stack& stack : profile.stacks) {
    is_kept.push_back(matches[stack.function] ||
                      (stack.caller != Stack::kNone && is_kept[stack.caller]));
    if (!is_kept.back()) stack.cycles = stack.system_cycles = 0;
  }
}

}  // namespace

Filter::Filter(std::string pattern) : pattern_(std::move(pattern)) {
  const RE2 expression(pattern_, RE2::Quiet);
  if (!expression.ok()) throw cart::CallError("bad --filter: " + expression.error());
}

void Filter::narrow(Profile& profile) const {
  const RE2 expression(pattern_);
  const auto matches = [&](const std::string& text) { return RE2::PartialMatch(text, expression); };
  const auto fails = [&](const auto& item) {
    return !matches(item.function) && !matches(item.line.where());
  };
  const auto narrow_tables = [&](Breakdown& breakdown) {
    std::erase_if(breakdown.functions, fails);
    std::erase_if(breakdown.loops, fails);
    std::erase_if(breakdown.lines, fails);
  };
  narrow_tables(profile.whole);
  narrow_tables(profile.steady);
  if (profile.start_up) narrow_tables(*profile.start_up);
  narrow_stacks(profile);

  for (WorstFrame& frame : profile.worst_frames.frames) {
    std::erase_if(frame.causes, fails);
  }
  std::erase_if(profile.worst_frames.frames,
                [](const WorstFrame& frame) { return frame.causes.empty(); });
  if (!profile.device) return;
  std::erase_if(profile.device->functions, [&](const Device::Function& function) {
    return !matches(function.name) && !(function.line && matches(function.line->where()));
  });
}

}  // namespace cw::bench
