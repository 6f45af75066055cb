#include "compiler/bench/terminal_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/bench/wording.h"

namespace cw::bench {
namespace {

// Narrower screens go without the columns of cycles.
constexpr size_t kWideScreen = 100;
constexpr size_t kMostRemarks = 3;
constexpr size_t kMostCausesShown = 2;
constexpr int64_t kNegligibleRatio = 200;

// `describe` gives an item's rows.
template <typename Describe>
std::vector<Rows> entries_for(const std::vector<Item>& items, Describe describe) {
  std::vector<Rows> entries;
  for (const Item& item : items) {
    if (item.cost.cycles < items.front().cost.cycles / kNegligibleRatio) break;
    entries.push_back(describe(item));
  }
  return entries;
}

// If it is too long, the outermost calls are left out.
std::string chain_of_calls(const std::vector<std::string>& calls, size_t width) {
  constexpr std::string_view kCut = "in ... > ";
  if (calls.empty()) return "in several functions";
  std::string chain = calls.back();
  for (size_t i = calls.size() - 1; i-- > 0;) {
    const std::string longer = calls[i] + " > " + chain;
    if (kCut.size() + longer.size() > width) return std::string(kCut) + chain;
    chain = longer;
  }
  return "in " + chain;
}

Row quoted_line(const Outline::Line& line) { return {"        | " + line.code()}; }

std::string change_heading(const std::string& title) {
  return cell("A") + cell("B") + cell("change") + "  " + title;
}

std::string change_cells(const Change& change) {
  return cell(grouped(change.before.cycles)) + cell(grouped(change.after.cycles)) +
         cell(signed_grouped(change.extra_cycles())) + "  ";
}

}  // namespace

Rows Tables::table(std::string title, const std::vector<Rows>& entries, size_t room) const {
  Rows rows = heading(std::move(title), screen_);
  const size_t empty_size = rows.size();
  for (const Rows& entry : entries) {
    if (rows.size() + entry.size() > room) break;
    append(rows, entry);
  }
  return rows.size() == empty_size ? Rows{} : rows;
}

// In the order of the heading.
std::string Tables::cost_columns(const std::vector<std::string>& texts) const {
  std::string row = cell(texts[0], 7) + cell(texts[1], 7);
  if (screen_.columns >= kWideScreen) row += cell(texts[2]) + cell(texts[3], 9);
  row += cell(texts[4], 8);
  if (profile_.is_timed()) row += cell(texts[5], 9);
  return row + "  ";
}

std::string Tables::cost_heading(const std::string& count, const std::string& title) const {
  return cost_columns({"self", "total", "cycles", "builtin", count, "native"}) + title;
}

std::string Tables::cost_cells(const Cost& cost, const Totals& totals) const {
  const auto all = static_cast<double>(totals.cycles);
  const double count = totals.a_frame(cost.count);
  return cost_columns({share(static_cast<double>(cost.cycles), all),
                       share(static_cast<double>(cost.total_cycles), all),
                       grouped(totals.a_frame(cost.cycles)),
                       grouped(totals.a_frame(cost.system_cycles)),
                       count < 10 ? decimal(count, count < 0.1 ? 3 : 1) : grouped(count),
                       duration(totals.a_frame(cost.native_ns))});
}

Rows Tables::worst_frames(size_t room) const {
  const auto columns = [](const std::string& frame, const std::string& load,
                          const std::string& extra) {
    return cell(frame, 7) + cell(load, 9) + cell(extra, 11) + "  ";
  };
  std::vector<Rows> entries;
  for (const WorstFrame& worst : profile_.worst_frames.frames) {
    const std::string figures =
        columns(std::to_string(worst.frame.number()), percent(worst.frame.cpu_percent()),
                signed_grouped(worst.extra_cycles));
    Rows rows = {{figures + chain_of_calls(worst.calls, screen_.columns - figures.size())}};
    for (const WorstFrame::Cause& cause : worst.causes) {
      if (rows.size() > kMostCausesShown) break;
      rows.push_back({columns("", "", signed_grouped(cause.extra_cycles)) + "  " + cause.function +
                      "  " + short_place(cause.line)});
    }
    entries.push_back(std::move(rows));
  }
  return table(columns("frame", "console", "cycles") + "Worst frames, beyond a usual one of " +
                   grouped(profile_.worst_frames.usual_cycles),
               entries, room);
}

Rows Tables::functions(size_t room) const {
  const auto describe = [this](const Item& item) {
    return Rows{{cost_cells(item.cost, profile_.steady.totals) + item.function + "  " +
                 short_place(item.line)}};
  };
  return table(cost_heading("calls", "Functions"), entries_for(profile_.steady.functions, describe),
               room);
}

Rows Tables::loops(size_t room) const {
  const auto describe = [this](const Item& item) {
    return Rows{{cost_cells(item.cost, profile_.steady.totals) + short_place(item.line) + "  " +
                 std::string(item.keyword) + " in " + item.function +
                 (item.is_vectorised ? ", vectorised" : "")}};
  };
  return table(cost_heading("passes", "Loops"), entries_for(profile_.steady.loops, describe), room);
}

Rows Tables::lines(size_t room) const {
  const auto describe = [this](const Item& item) {
    Rows rows = {{cost_cells(item.cost, profile_.steady.totals) + short_place(item.line) + "  in " +
                  item.function},
                 quoted_line(item.line)};
    for (size_t i = 0; i < std::min(item.advice.size(), kMostRemarks); ++i) {
      rows.push_back({"        ^ " + item.advice[i].text, style::kYellow});
    }
    return rows;
  };
  return table(cost_heading("runs", "Lines"), entries_for(profile_.steady.lines, describe), room);
}

Rows Tables::start_up(size_t room) const {
  const bool is_apart = profile_.frames.steady().first != profile_.frames.whole().first;
  if (!is_apart) return {};
  // Start-up ends with a whole frame, whose work is not what made it slow.
  std::vector<Item> items = profile_.start_up->functions;
  const Breakdown& steady = profile_.steady;
  std::erase_if(items, [&](const Item& item) {
    if (item.cost.cycles < profile_.start_up->totals.cycles / kNegligibleRatio) return true;
    const auto later = std::ranges::find(steady.functions, item.id, &Item::id);
    return later != steady.functions.end() &&
           static_cast<double>(item.cost.cycles) <= 2 * steady.totals.a_frame(later->cost.cycles);
  });
  const auto describe = [this](const Item& item) {
    return Rows{{cost_cells(item.cost, profile_.start_up->totals) + item.function + "  " +
                 short_place(item.line)}};
  };
  return table(cost_heading("calls", "Start-up, which is paid once"), entries_for(items, describe),
               room);
}

Rows Tables::device_functions(size_t room) const {
  if (!profile_.device) return {};
  std::vector<Rows> entries;
  for (const Device::Function& function : profile_.device->functions) {
    entries.push_back({{cell(share(function.instructions, profile_.device->instructions.mean), 7) +
                        cell(grouped(function.instructions), 14) + "  " + function.name + "  " +
                        (function.line ? short_place(*function.line) : "in the runtime")}});
  }
  return table(cell("self", 7) + cell("instructions", 14) + "  Functions on the Cortex-M7", entries,
               room);
}

Rows Tables::changed_functions(const Comparison& comparison, size_t room) const {
  std::vector<Rows> entries;
  for (const Change& change : comparison.functions) {
    if (change.shows_in_frames()) entries.push_back({{change_cells(change) + change.function}});
  }
  return table(change_heading("Functions' own cycles"), entries, room);
}

Rows Tables::changed_lines(const Comparison& comparison, size_t room) const {
  std::vector<Rows> entries;
  for (const Change& change : comparison.lines) {
    const Outline::Line& line = change.after.line ? *change.after.line : *change.before.line;
    entries.push_back({{change_cells(change) + short_place(line) + "  " + line.code()}});
  }
  return table(change_heading("Lines' own cycles"), entries, room);
}

}  // namespace cw::bench
