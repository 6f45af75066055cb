// The JSON report.
#include <cmath>

#include "compiler/bench/json_forms.h"
#include "compiler/toolchain/config.h"
#include "compiler/toolchain/target.h"

namespace cw::bench {
namespace {

constexpr int kJsonVersion = 1;

double hundredths(double value) { return std::round(value * 100) / 100; }

Json json_of(const Spread& spread) {
  return {{"mean", hundredths(spread.mean)},
          {"p99", hundredths(spread.p99)},
          {"worst", hundredths(spread.worst)}};
}

Json frame_json(const Frame& frame) {
  constexpr const char* kKinds[] = {"start_up", "flipped", "unflipped"};
  return {{"number", frame.number()},
          {"kind", kKinds[static_cast<size_t>(frame.kind)]},
          {"cycles", frame.spent.cycles},
          {"builtin_cycles", frame.spent.system_cycles},
          {"budget", frame.budget},
          {"cpu_percent", hundredths(frame.cpu_percent())},
          {"native_ns", frame.spent.native_ns}};
}

Json json_of(const Frames& frames) {
  return {{"count", frames.all.size()},
          {"cpu_percent", json_of(frames.cpu_percent)},
          {"native_ns", json_of(frames.native_ns)},
          {"worst_frame", frames.worst.number()},
          {"over_budget", frames.over_budget},
          {"dropped", frames.dropped}};
}

Json totals_json(const Breakdown& breakdown) {
  const Totals& totals = breakdown.totals;
  return {{"frames", totals.frames},
          {"cycles", totals.cycles},
          {"builtin_cycles", totals.system_cycles},
          {"native_ns", totals.native_ns},
          {"collection_ns", std::llround(breakdown.overheads.collection_ns)},
          {"player_ns", std::llround(breakdown.overheads.player_ns)},
          {"times_faster", hundredths(totals.times_faster())},
          {"allocated_bytes", totals.allocated_bytes},
          {"collections", totals.collections}};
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

Json json_of(const Breakdown& breakdown) {
  return {{"totals", totals_json(breakdown)},
          {"functions", array_of(breakdown.functions, function_json)},
          {"loops", array_of(breakdown.loops, loop_json)},
          {"lines", array_of(breakdown.lines, line_json)}};
}

Json worst_frame_json(const WorstFrame& worst) {
  const auto cause_json = [](const WorstFrame::Cause& cause) {
    return Json{{"function", cause.function},
                {"file", cause.line.file},
                {"line", cause.line.number},
                {"extra_cycles", std::llround(cause.extra_cycles)}};
  };
  return {{"number", worst.frame.number()},
          {"cpu_percent", hundredths(worst.frame.cpu_percent())},
          {"extra_cycles", std::llround(worst.extra_cycles)},
          {"calls", worst.calls},
          {"causes", array_of(worst.causes, cause_json)}};
}

Json json_of(const Device& device) {
  const auto function_there = [](const Device::Function& function) {
    return Json{{"name", function.name},
                {"file", function.line ? Json(function.line->file) : Json()},
                {"line", function.line ? Json(function.line->number) : Json()},
                {"instructions", std::llround(function.instructions)}};
  };
  return {{"target", toolchain::kCortexM.name},
          {"instructions", json_of(device.instructions)},
          {"megahertz", json_of(device.megahertz)},
          {"worst_frame", device.worst_frame},
          {"flash_bytes", device.flash_bytes},
          {"static_ram_bytes", device.static_ram_bytes},
          {"peak_ram_bytes", device.peak_ram_bytes},
          {"ram_bytes", device.ram_bytes},
          {"samples", device.samples},
          {"functions", array_of(device.functions, function_there)}};
}

Json json_of(const Profile& profile) {
  Json json = {{"cart", profile.cart}, {"warnings", profile.warnings}};
  json["frames"] = json_of(profile.frames);
  json["frames"]["usual_cycles"] = std::llround(profile.worst_frames.usual_cycles);
  json["worst_frames"] = array_of(profile.worst_frames.frames, worst_frame_json);
  json.update(json_of(profile.whole));
  json["totals"].update({{"timed_runs", profile.timed_runs},
                         {"samples", profile.samples_taken},
                         {"builds_agree", profile.builds_agree}});
  json["start_up"] = profile.start_up ? json_of(*profile.start_up) : Json();
  json["steady"] = json_of(profile.steady);
  if (profile.device) json["device"] = json_of(*profile.device);
  return json;
}

Json side_json(const Change::Side& side) {
  if (!side.line) return {};
  return {{"file", side.line->file},
          {"line", side.line->number},
          {"source", side.line->text},
          {"frame_cycles", hundredths(side.cycles)},
          {"frame_native_ns", std::llround(side.native_ns)}};
}

Json function_change_json(const Change& change) {
  return {{"name", change.function},
          {"cycles_before", change.before.run_cycles},
          {"cycles_after", change.after.run_cycles},
          {"before", side_json(change.before)},
          {"after", side_json(change.after)}};
}

Json line_change_json(const Change& change) {
  return {{"function", change.function},
          {"before", side_json(change.before)},
          {"after", side_json(change.after)}};
}

Json json_of(const Comparison& comparison) {
  const std::optional<int64_t>& difference = comparison.first_difference;
  return {{"cycles_change_percent", hundredths(comparison.cycles_percent)},
          {"native_change_percent", hundredths(comparison.native_percent)},
          {"native_change_low_percent", hundredths(comparison.native_low_percent)},
          {"native_change_high_percent", hundredths(comparison.native_high_percent)},
          {"same_pictures", !difference},
          {"first_different_picture", difference ? Json(*difference) : Json()},
          {"functions", array_of(comparison.functions, function_change_json)},
          {"lines", array_of(comparison.lines, line_change_json)}};
}

Json snippet_json(const SnippetCost& snippet) {
  const auto thousandths = [](double value) { return std::round(value * 1000) / 1000; };
  const Estimate time = snippet.native_ns.value_or(Estimate{});
  return {{"code", snippet.code},
          {"cycles", thousandths(snippet.cycles)},
          {"builtin_cycles", thousandths(snippet.system_cycles)},
          {"native_ns", thousandths(time.mean)},
          {"native_margin_ns", thousandths(time.margin)},
          {"tokens", snippet.tokens},
          {"passes", snippet.passes}};
}

Json versions_json() { return {{"version", kJsonVersion}, {"cartwright", toolchain::kVersion}}; }

}  // namespace

Json json_without_each_frame(const Report& report) {
  Json json = versions_json();
  json.update(json_of(report.profile));
  if (report.baseline) json["baseline"] = json_of(*report.baseline);
  if (report.comparison) json["comparison"] = json_of(*report.comparison);
  return json;
}

// A file's name need not be UTF-8.
std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

std::string json_report(const Report& report) {
  Json json = json_without_each_frame(report);
  json["frames"]["each"] = array_of(report.profile.frames.all, frame_json);
  if (report.baseline) {
    json["baseline"]["frames"]["each"] = array_of(report.baseline->frames.all, frame_json);
  }
  return text_of(json, 1) + "\n";
}

std::string json_report(const std::vector<SnippetCost>& snippets) {
  Json json = versions_json();
  json["snippets"] = array_of(snippets, snippet_json);
  return text_of(json, 1) + "\n";
}

}  // namespace cw::bench
