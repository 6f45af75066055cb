// The JSON report, and the page, which is drawn from the same JSON.
#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler/bench/reports.h"
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/files.h"

namespace cw::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kJsonVersion = 1;

double hundredths(double value) { return std::round(value * 100) / 100; }

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

Json json_of(const Spread& spread) {
  return {{"mean", hundredths(spread.mean)},
          {"p99", hundredths(spread.p99)},
          {"worst", hundredths(spread.worst)}};
}

Json frame_json(const Frame& frame) {
  constexpr const char* kKinds[] = {"start_up", "flipped", "unflipped"};
  return {{"number", frame.number},      {"kind", kKinds[static_cast<size_t>(frame.kind)]},
          {"cycles", frame.cycles},      {"builtin_cycles", frame.system_cycles},
          {"budget", frame.budget},      {"cpu_percent", hundredths(frame.cpu_percent())},
          {"native_ns", frame.native_ns}};
}

Json json_of(const Frames& frames) {
  return {{"count", frames.all.size()},
          {"cpu_percent", json_of(frames.cpu_percent)},
          {"native_ns", json_of(frames.native_ns)},
          {"worst_frame", frames.worst.number},
          {"over_budget", frames.over_budget},
          {"dropped", frames.dropped},
          {"each", array_of(frames.all, frame_json)}};
}

Json totals_json(const Profile& profile) {
  const Frames& frames = profile.frames;
  return {{"cycles", frames.cycles},
          {"builtin_cycles", frames.system_cycles},
          {"native_ns", frames.total_native_ns},
          {"collection_ns", std::llround(profile.overheads.collection_ns)},
          {"player_ns", std::llround(profile.overheads.player_ns)},
          {"times_faster", hundredths(frames.times_faster())},
          {"allocated_bytes", frames.allocated_bytes},
          {"collections", frames.collections},
          {"timed_runs", profile.timed_runs},
          {"samples", profile.samples},
          {"builds_agree", profile.builds_agree}};
}

// `own` is what only its kind of item has.
Json item_json(const Item& item, const Json& own) {
  Json json = {{"file", item.line.file},
               {"line", item.line.number},
               {"cycles", item.cost.cycles},
               {"lua_cycles", item.cost.cycles - item.cost.system_cycles},
               {"builtin_cycles", item.cost.system_cycles},
               {"total_cycles", item.cost.total_cycles},
               {"native_ns", std::llround(item.cost.native_ns)}};
  json.update(own);
  return json;
}

Json function_json(const Item& item) {
  return item_json(item, {{"name", item.function}, {"calls", item.cost.count}});
}

Json loop_json(const Item& item) {
  return item_json(item, {{"function", item.function},
                          {"kind", item.keyword},
                          {"iterations", item.cost.count},
                          {"vectorised", item.is_vectorised}});
}

Json line_json(const Item& item) {
  const auto remark_json = [](const Remark& remark) {
    return Json{{"kind", remark.kind}, {"text", remark.text}};
  };
  return item_json(item, {{"function", item.function},
                          {"runs", item.cost.count},
                          {"source", item.line.text},
                          {"advice", array_of(item.advice, remark_json)}});
}

Json json_of(const Profile& profile) {
  return {{"cart", profile.cart},
          {"totals", totals_json(profile)},
          {"frames", json_of(profile.frames)},
          {"functions", array_of(profile.functions, function_json)},
          {"loops", array_of(profile.loops, loop_json)},
          {"lines", array_of(profile.lines, line_json)}};
}

Json json_of(const Comparison& comparison) {
  const auto change_json = [](const Comparison::Function& function) {
    return Json{{"name", function.name},
                {"cycles_before", function.cycles_before},
                {"cycles_after", function.cycles_after}};
  };
  const std::optional<int64_t>& difference = comparison.first_difference;
  return {{"cycles_change_percent", hundredths(comparison.cycles_percent)},
          {"native_change_percent", hundredths(comparison.native_percent)},
          {"native_change_low_percent", hundredths(comparison.native_low_percent)},
          {"native_change_high_percent", hundredths(comparison.native_high_percent)},
          {"same_pictures", !difference},
          {"first_different_picture", difference ? Json(*difference) : Json()},
          {"functions", array_of(comparison.functions, change_json)}};
}

Json json_of(const Report& report) {
  Json json = {{"version", kJsonVersion}, {"cartwright", toolchain::kVersion}};
  json.update(json_of(report.profile));
  if (report.baseline) json["baseline"] = json_of(*report.baseline);
  if (report.comparison) json["comparison"] = json_of(*report.comparison);
  return json;
}

// A file's name need not be UTF-8.
std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace

std::string json_report(const Report& report) { return text_of(json_of(report), 1) + "\n"; }

std::string html_report(const Report& report, const std::string& worst_frame_png) {
  const Profile& profile = report.profile;
  Json json = json_of(report);
  json["picture"] = std::vector<uint8_t>(worst_frame_png.begin(), worst_frame_png.end());
  json["stack_names"] = profile.stack_names;
  json["stacks"] = array_of(profile.stacks, [](const Stack& stack) {
    const Json caller = stack.caller == Stack::kNone ? Json() : Json(stack.caller);
    return Json::array({caller, stack.function, stack.cycles, stack.system_cycles});
  });
  json["source"] = array_of(profile.source, [](const Outline::Line& line) {
    return Json::array({line.file, line.number, line.text});
  });
  // With no "<" in it, nothing in the data can end its <script>.
  const std::string data = toolchain::substitute(text_of(json, -1), {{"<", "\\u003c"}});
  const auto part = [](const char* name) {
    return toolchain::read_file(toolchain::resource_folder() / "report" / name);
  };
  return toolchain::substitute(
      part("page.html"),
      {{"@STYLE@", part("page.css")}, {"@DATA@", data}, {"@SCRIPT@", part("page.js")}});
}

}  // namespace cw::bench
