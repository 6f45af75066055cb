// The page is the JSON report, what its script needs to work that out again for any frames, and the
// files in report/.
#include <zlib.h>

#include "compiler/bench/json_forms.h"
#include "compiler/bench/verdict.h"
#include "compiler/toolchain/files.h"

namespace cw::bench {
namespace {

// Each uses only those before it.
constexpr const char* kScripts[] = {"wording.js", "elements.js",   "profile.js", "timeline.js",
                                    "costs.js",   "view.js",       "table.js",   "summary.js",
                                    "chart.js",   "selection.js",  "flames.js",  "tables.js",
                                    "source.js",  "comparison.js", "main.js"};

// Frames are much alike, so this takes a small part of the room.
std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  uint32_t bits = 0;
  int waiting = 0;
  for (const uint8_t byte : bytes) {
    bits = bits << 8 | byte;
    for (waiting += 8; waiting >= 6; waiting -= 6) {
      text += kDigits[bits >> (waiting - 6) & 63];
    }
  }
  if (waiting != 0) text += kDigits[bits << (6 - waiting) & 63];
  return text;
}

Json id_or_null(std::optional<uint32_t> id) { return id ? Json(*id) : Json(); }

// Here and below, arrays stand for the records that profile.js names.
Json outline_json(const Outline& outline) {
  const auto line = [](const Outline::Line& each) {
    return Json::array({each.file, each.number, each.text});
  };
  const auto place = [](const Outline::Place& each) {
    return Json::array({each.line, each.function, id_or_null(each.loop)});
  };
  const auto function = [](const Outline::Function& each) {
    return Json::array({each.name, each.entry});
  };
  const auto loop = [](const Outline::Loop& each) {
    return Json::array({each.head, id_or_null(each.outer)});
  };
  return {{"lines", array_of(outline.lines, line)},
          {"places", array_of(outline.places, place)},
          {"functions", array_of(outline.functions, function)},
          {"loops", array_of(outline.loops, loop)}};
}

Json frame_rows(const Frames& frames) {
  return array_of(frames.all, [](const Frame& frame) {
    return Json::array(
        {frame.number(), frame.kind, frame.spent.cycles, frame.budget, frame.spent.native_ns});
  });
}

Json span_rows(const Profile& profile) {
  Json rows = Json::array();
  for (const profiler::SpanRecord& span : profile.counted->spans) {
    const bool is_usual = profile.worst_frames.is_usual[rows.size()];
    rows.push_back({span.pictures.first, span.pictures.last, is_usual, span.cycle_tally.start,
                    span.cycle_tally.size, span.probe_tally.size, span.screenshot.size});
  }
  return rows;
}

Json timeline_json(const Profile& profile) {
  const auto node = [](const profiler::NodeRecord& each) {
    return Json::array({each.caller, each.place});
  };
  const auto sample = [](const Sample& each) {
    return Json::array({each.picture, each.kind, each.place, each.weight});
  };
  return {{"frames", frame_rows(profile.frames)},
          {"nodes", array_of(profile.counted->nodes, node)},
          {"samples", array_of(profile.samples, sample)},
          {"spans", span_rows(profile)},
          {"bytes", base64(deflated(profile.counted->span_bytes))}};
}

// Where each item of the report's three lists is in the outline.
Json ids_json(const Breakdown& breakdown) {
  const auto id = [](const Item& item) { return item.id; };
  return {{"functions", array_of(breakdown.functions, id)},
          {"loops", array_of(breakdown.loops, id)},
          {"lines", array_of(breakdown.lines, id)}};
}

std::vector<uint8_t> worst_screenshot(const Profile& profile) {
  for (const profiler::SpanRecord& span : profile.counted->spans) {
    if (!span.pictures.holds(profile.frames.worst.number())) continue;
    const std::string_view png = profile.counted->bytes_at(span.screenshot);
    return {png.begin(), png.end()};
  }
  return {};
}

Json page_data(const Report& report) {
  const Profile& profile = report.profile;
  const Verdict verdict = verdict_on(profile.frames);
  Json data = json_without_each_frame(report);
  data["verdict"] = {{"text", verdict.text}, {"tone", verdict.tone}};
  data["picture"] = worst_screenshot(profile);
  data["ids"] = ids_json(profile.whole);
  data["outline"] = outline_json(*profile.outline);
  data["timeline"] = timeline_json(profile);
  if (report.baseline) data["baseline_frames"] = frame_rows(report.baseline->frames);
  return data;
}

std::string page_part(const char* name) {
  return toolchain::read_file(toolchain::resource_folder() / "report" / name);
}

}  // namespace

std::string html_report(const Report& report) {
  // With no "<" in it, nothing in the data can end its <script>.
  const std::string data =
      toolchain::substitute(text_of(page_data(report), -1), {{"<", "\\u003c"}});
  std::string script;
  for (const char* name : kScripts) {
    script += page_part(name) + "\n";
  }
  return toolchain::substitute(
      page_part("page.html"),
      {{"@STYLE@", page_part("page.css")}, {"@DATA@", data}, {"@SCRIPT@", script}});
}

}  // namespace cw::bench
