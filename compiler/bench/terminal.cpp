// The terminal report for one cart or two, which fits on the screen.
#include <algorithm>
#include <functional>

#include "compiler/bench/reports.h"
#include "compiler/bench/terminal_tables.h"
#include "compiler/bench/verdict.h"
#include "compiler/bench/wording.h"

namespace cw::bench {
namespace {

std::string padded(std::string label, size_t width) {
  label.resize(width, ' ');
  return label;
}

std::string labelled(const std::string& label, const std::string& text) {
  return padded(label, 9) + text;
}

std::string spread_cells(const Spread& spread, std::string (*spell)(double)) {
  return cell(spell(spread.mean)) + cell(spell(spread.p99)) + cell(spell(spread.worst));
}

std::string title_of(const Profile& profile) {
  const Range range = profile.frames.whole();
  std::string title = profile.cart + ": " + counted(profile.whole.totals.frames, "frame");
  if (range.first == 1 && range.last >= std::ssize(profile.counted->pictures)) return title;
  const std::string first = std::to_string(profile.frames.all.front().number());
  if (profile.frames.all.size() == 1) return profile.cart + ": frame " + first;
  return title + ", from " + first + " to " + std::to_string(range.last);
}

Rows native_summary(const Profile& profile) {
  const Totals& totals = profile.steady.totals;
  std::string memory = byte_size(totals.a_frame(totals.allocated_bytes)) + " allocated a frame; " +
                       counted(totals.collections, "collection");
  if (totals.collections != 0) {
    memory += ", " +
              share(profile.steady.overheads.collection_ns, static_cast<double>(totals.native_ns)) +
              " of native time";
  }
  return {{labelled("native", spread_cells(profile.frames.native_ns, duration)) + "  " +
           grouped(totals.times_faster()) + " times as fast as the console"},
          {labelled("memory", "  " + memory)}};
}

std::string megahertz(double rate) { return decimal(rate, 1) + " MHz"; }

std::string kibibytes(size_t bytes) { return std::to_string((bytes + 1023) / 1024) + " KiB"; }

Rows device_summary(const Device& device) {
  return {{labelled("cortex-m", spread_cells(device.instructions, grouped)) +
           "  instructions; frame " + std::to_string(device.worst_frame) + " was worst"},
          {labelled("clock", spread_cells(device.megahertz, megahertz)) +
           "  at one cycle an instruction; allow two"},
          {labelled("RAM", "  " + kibibytes(device.peak_ram_bytes) + " of " +
                               kibibytes(device.ram_bytes) + " at the peak, " +
                               kibibytes(device.static_ram_bytes) + " of it static; " +
                               kibibytes(device.flash_bytes) + " of flash")}};
}

Rows warnings_of(const Profile& profile, const std::string& prefix = "") {
  Rows rows;
  for (const std::string& warning : profile.warnings) {
    rows.push_back({prefix + warning, style::kYellow});
  }
  return rows;
}

Rows summary(const Profile& profile) {
  constexpr std::string_view kStylesByTone[] = {"", style::kGreen, style::kRed};
  const Frames& frames = profile.frames;
  Rows rows = {{title_of(profile), style::kBold},
               {labelled("", cell("mean") + cell("99th") + cell("worst")), style::kDim},
               {labelled("console", spread_cells(frames.cpu_percent, percent)) +
                "  of the budget; frame " + std::to_string(frames.worst.number()) + " was worst"}};
  if (profile.is_timed()) append(rows, native_summary(profile));
  if (profile.device) append(rows, device_summary(*profile.device));
  const Verdict verdict = verdict_on(frames);
  rows.push_back({verdict.text, kStylesByTone[static_cast<size_t>(verdict.tone)]});
  append(rows, warnings_of(profile));
  return rows;
}

size_t room_after(const Rows& rows, size_t room) { return room - std::min(rows.size(), room); }

Rows single(const Profile& profile, const Screen& screen, size_t room) {
  const Tables tables(profile, screen);
  Rows rows = summary(profile);
  append(rows, tables.device_functions(room_after(rows, room) / 3));
  append(rows, tables.worst_frames(std::max<size_t>(room_after(rows, room) / 4 + 1, 5)));
  const Rows start_up = tables.start_up(room_after(rows, room) / 6);
  room = room_after(start_up, room);

  const size_t quarter = (room_after(rows, room) + 2) / 4;
  append(rows, tables.functions(quarter + 1));
  append(rows, tables.loops(quarter));
  append(rows, tables.lines(room_after(rows, room)));
  append(rows, start_up);
  return rows;
}

Row picture_verdict(const Comparison& comparison) {
  if (!comparison.first_difference) {
    return {"The pictures are identical (" + counted(comparison.pictures, "picture") + ").",
            style::kGreen};
  }
  return {"The pictures differ, from number " + std::to_string(*comparison.first_difference) + ".",
          style::kRed};
}

// The figures of two carts, in a column each.
class SideBySide {
 public:
  explicit SideBySide(const Report& report)
      : before_(*report.baseline), after_(report.profile), comparison_(*report.comparison) {}

  Rows rows() && {
    rows_ = {{"A: " + before_.cart, style::kBold},
             {"B: " + after_.cart, style::kBold},
             {cell("A", 2 * kWidth) + cell("B", kWidth), style::kDim}};
    add_console();
    if (after_.device) add_device();
    if (after_.is_timed()) add_native();
    rows_.push_back(picture_verdict(comparison_));
    append(rows_, warnings_of(before_, "A: "));
    append(rows_, warnings_of(after_, "B: "));
    return std::move(rows_);
  }

 private:
  static constexpr size_t kWidth = 16;

  void add(const std::string& label, const std::string& note,
           const std::function<std::string(const Profile&)>& spell) {
    rows_.push_back({padded(label, kWidth) + cell(spell(before_), kWidth) +
                     cell(spell(after_), kWidth) + "  " + note});
  }

  void add_console() {
    add("cycles a frame", signed_percent(comparison_.cycles_percent), [](const Profile& each) {
      return grouped(each.steady.totals.a_frame(each.steady.totals.cycles));
    });
    add("console, mean", "",
        [](const Profile& each) { return percent(each.frames.cpu_percent.mean); });
    add("console, worst", "",
        [](const Profile& each) { return percent(each.frames.cpu_percent.worst); });
    add("frames dropped", "",
        [](const Profile& each) { return std::to_string(each.frames.dropped); });
    if (!before_.start_up || !after_.start_up) return;
    add("start-up", "",
        [](const Profile& each) { return percent(each.frames.all.front().cpu_percent()); });
  }

  void add_device() {
    add("cortex-m, mean", "instructions",
        [](const Profile& each) { return grouped(each.device->instructions.mean); });
    add("cortex-m, worst", "",
        [](const Profile& each) { return grouped(each.device->instructions.worst); });
    add("peak RAM", "", [](const Profile& each) { return kibibytes(each.device->peak_ram_bytes); });
  }

  void add_native() {
    const double low = comparison_.native_low_percent;
    const double high = comparison_.native_high_percent;
    const std::string doubt = low > 0 || high < 0 ? "" : ", within the noise";
    add("native a frame", signed_percent(comparison_.native_percent) + doubt,
        [](const Profile& each) {
          return duration(each.steady.totals.a_frame(each.steady.totals.native_ns));
        });
    rows_.push_back({"The change in native time is between " + signed_percent(low) + " and " +
                     signed_percent(high) + " (95%, " +
                     counted(static_cast<int64_t>(after_.timed_runs), "pair") + " of runs)."});
  }

  const Profile& before_;
  const Profile& after_;
  const Comparison& comparison_;
  Rows rows_;
};

Rows compared(const Report& report, const Screen& screen, size_t room) {
  const Tables tables(report.profile, screen);
  Rows rows = SideBySide(report).rows();
  append(rows, tables.changed_functions(*report.comparison, room_after(rows, room) / 4 + 1));
  append(rows, tables.changed_lines(*report.comparison, room_after(rows, room) / 2));
  append(rows, tables.lines(room_after(rows, room)));
  return rows;
}

}  // namespace

std::string terminal_report(const Report& report, const Screen& screen) {
  const Rows footer = {
      {""},
      {"Counts are for the mean frame. Cycles are a model of the console's CPU.", style::kDim}};
  // One row is left for the prompt.
  const size_t room = screen.rows - footer.size() - 1;
  Rows rows =
      report.baseline ? compared(report, screen, room) : single(report.profile, screen, room);
  append(rows, footer);
  return text_of(rows, screen);
}

}  // namespace cw::bench
