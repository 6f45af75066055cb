// The parts that are of the whole run: its figures, its warnings, its start-up and the device.

function nativeFigures() {
  const { totals } = report.steady;
  return {
    "Native, mean": duration(report.frames.native_ns.mean),
    "Native, worst": duration(report.frames.native_ns.worst),
    "Speed-up": `${whole(totals.times_faster)}×`,
    "Allocated a frame": `${whole(totals.allocated_bytes / Math.max(totals.frames, 1))} B`,
    Collections: whole(totals.collections),
  };
}

function deviceFigures({ instructions, megahertz, peak_ram_bytes: peak, ram_bytes: all }) {
  return {
    "Instructions, mean": whole(instructions.mean),
    "Instructions, worst": whole(instructions.worst),
    "Clock, mean": `${megahertz.mean.toFixed(1)} MHz`,
    "Clock, worst": `${megahertz.worst.toFixed(1)} MHz`,
    [`Peak RAM, of ${kibibytes(all)}`]: kibibytes(peak),
  };
}

function drawSummary() {
  document.title = `Profile of ${report.cart}`;
  byId("cart").textContent = report.cart;
  const figures = {
    "Console CPU, mean": percent(report.frames.cpu_percent.mean),
    "99th percentile": percent(report.frames.cpu_percent.p99),
    Worst: percent(report.frames.cpu_percent.worst),
    "Would drop": whole(report.frames.dropped),
    ...(isTimed && nativeFigures()),
    ...(report.device && deviceFigures(report.device)),
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  }

  const say = (className, text) => byId("warnings").append(element("p", { className }, text));
  say(["plain", "good", "bad"][report.verdict.tone], report.verdict.text);
  for (const text of report.warnings) say("warning", text);
  for (const text of report.baseline?.warnings ?? [])
    say("warning", `${report.baseline.cart}: ${text}`);
}

// `amount` is the field that the functions of the report's list are ranked by.
function connectFunctionList(view, id, list, amount, all) {
  byId(id).hidden = false;
  const table = new SortedTable(`${id}-functions`, 5);
  const where = ({ file, line }) => (file === null ? "in the runtime" : linkToNumber(file, line));
  const columns = [
    numberColumn(
      "self",
      (item) => item[amount],
      (part) => share(part, all),
    ),
    numberColumn(amount, (item) => item[amount], whole),
    textColumn(
      "function",
      (item) => item.name,
      (item) => [`${item.name} `, where(item)],
    ),
  ];
  view.listen(["search"], () =>
    table.draw(
      columns,
      list.filter((item) => view.matches(item.name)),
    ),
  );
}

function connectSummary(view) {
  const { start_up: startUp, device } = report;
  if (startUp)
    connectFunctionList(view, "start-up", startUp.functions, "cycles", startUp.totals.cycles);
  if (device)
    connectFunctionList(view, "device", device.functions, "instructions", device.instructions.mean);
}
