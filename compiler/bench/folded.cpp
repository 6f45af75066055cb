#include <algorithm>

#include "compiler/bench/reports.h"
#include "compiler/cart/format.h"

namespace cw::bench {
namespace {

// "move (game.p8:40)"
std::string stack_name(const Outline& outline, uint32_t id) {
  const Outline::Function& function = outline.functions[id];
  if (id == kMainLoop) return function.name;
  return function.name + " (" + outline.lines[outline.places[function.entry].line].where() + ")";
}

}  // namespace

std::string folded_report(const Profile& profile) {
  std::vector<std::string> paths;
  std::string text;
  const auto add = [&](const std::string& path, int64_t cycles) {
    if (cycles > 0) text += path + " " + std::to_string(cycles) + "\n";
  };
  for (const Stack& stack : profile.stacks) {
    std::string name = cart::printable(stack_name(*profile.outline, stack.function));
    std::ranges::replace(name, ';', ',');
    paths.push_back(stack.caller == Stack::kNone ? name : paths[stack.caller] + ";" + name);
    add(paths.back(), stack.cycles - stack.system_cycles);
    add(paths.back() + ";(builtins)", stack.system_cycles);
  }
  return text;
}

}  // namespace cw::bench
