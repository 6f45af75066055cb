// Draws the page from the JSON report. The cart's text only ever goes into text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const profile = JSON.parse(byId("profile").textContent);
const { frames, totals } = profile;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const whole = (value) => Math.round(value).toLocaleString("en");
const percent = (value) => `${value.toFixed(1)}%`;
const change = (value) => (value > 0 ? "+" : "") + percent(value);
const share = (cycles) => percent((100 * cycles) / Math.max(totals.cycles, 1));
const perFrame = (total) => total / Math.max(frames.count, 1);
const count = (value) => (value < 10 ? String(Number(value.toPrecision(2))) : whole(value));

function duration(ns) {
  if (ns < 1e3) return `${whole(ns)} ns`;
  return ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(2)} ms`;
}

function drawSummary() {
  document.title = `Profile of ${profile.cart}`;
  byId("cart").textContent = profile.cart;
  const figures = {
    "Console CPU, mean": percent(frames.cpu_percent.mean),
    "99th percentile": percent(frames.cpu_percent.p99),
    Worst: percent(frames.cpu_percent.worst),
    "Would drop": whole(frames.dropped),
    "Native, mean": duration(frames.native_ns.mean),
    "Native, worst": duration(frames.native_ns.worst),
    "Speed-up": `${whole(totals.times_faster)}×`,
    "Allocated a frame": `${whole(perFrame(totals.allocated_bytes))} B`,
    Collections: whole(totals.collections),
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  }
  byId("picture").src = `data:image/png;base64,${btoa(String.fromCharCode(...profile.picture))}`;
  byId("worst").textContent = `Frame ${frames.worst_frame}, the worst`;
}

function drawComparison({ comparison, baseline }) {
  const pictures = comparison.same_pictures
    ? "The pictures are identical."
    : `The pictures differ, from number ${comparison.first_different_picture}.`;
  byId("comparison").hidden = false;
  byId("comparison").textContent =
    `Against ${baseline.cart} (the orange line): cycles ${change(comparison.cycles_change_percent)}, ` +
    `native time ${change(comparison.native_change_percent)} (95%: ` +
    `${change(comparison.native_change_low_percent)} to ` +
    `${change(comparison.native_change_high_percent)}). ${pictures}`;
}

function drawChart() {
  const chart = byId("chart");
  const [left, right, top, bottom] = [52, 896, 10, 228];
  const add = (tag, attributes, text = "") => {
    const shape = document.createElementNS(chart.namespaceURI, tag);
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
    shape.textContent = text;
    chart.append(shape);
  };
  const before = profile.baseline?.frames;
  const highest = 1.1 * Math.max(100, frames.cpu_percent.worst, before?.cpu_percent.worst ?? 0);
  const x = (index) => left + ((right - left) * index) / Math.max(frames.count, 1);
  const y = (cpu) => bottom - (bottom - top) * Math.min(cpu / highest, 1);

  const step = 25 * 2 ** Math.floor(Math.log2(highest / 100));
  for (let cpu = 0; cpu <= highest; cpu += step) {
    add("line", { x1: left, x2: right, y1: y(cpu), y2: y(cpu) });
    add("text", { x: left - 6, y: y(cpu) + 4, "text-anchor": "end" }, `${cpu}%`);
  }
  const bars = { within: "", over: "", "start-up": "" };
  frames.each.forEach((frame, index) => {
    const state = frame.cpu_percent > 100 ? "over" : "within";
    bars[frame.kind === "start_up" ? "start-up" : state] +=
      `M${x(index)} ${bottom}V${y(frame.cpu_percent)}H${x(index + 1)}V${bottom}Z`;
  });
  Object.entries(bars).forEach(([name, d]) => add("path", { class: name, d }));
  if (before) {
    const points = before.each.map((frame, index) => `${x(index + 0.5)},${y(frame.cpu_percent)}`);
    add("polyline", { class: "baseline", points: points.slice(0, frames.count).join(" ") });
  }
  add("line", { class: "budget", x1: left, x2: right, y1: y(100), y2: y(100) });
  add("text", { x: left, y: bottom + 16 }, `frame ${frames.each[0]?.number ?? 0}`);
  add("text", { x: right, y: bottom + 16, "text-anchor": "end" }, frames.each.at(-1)?.number);

  byId("frame").textContent = "The dashed line is the console's budget. Point at a frame to read it.";
  chart.onpointermove = (event) => {
    const at = new DOMPoint(event.x, event.y).matrixTransform(chart.getScreenCTM().inverse());
    const frame = frames.each[Math.floor(((at.x - left) / (right - left)) * frames.count)];
    if (!frame) return;
    byId("frame").textContent =
      `Frame ${frame.number}: ${percent(frame.cpu_percent)} of the budget, ` +
      `${whole(frame.cycles)} cycles, ${duration(frame.native_ns)} native.`;
  };
}

// A stack comes after its caller.
function flameTree() {
  const root = { name: "all", cycles: 0, callees: [], colour: "#c2c3c7" };
  const nodes = [];
  for (const [caller, name, cycles, builtinCycles] of profile.stacks) {
    const node = {
      name: profile.stack_names[name],
      caller: caller === null ? root : nodes[caller],
      cycles: 0,
      callees: [],
      colour: `hsl(${10 + ((name * 17) % 40)} 95% 72%)`,
    };
    const builtins = { name: "(builtins)", cycles: builtinCycles, colour: "#9bd3ff" };
    node.callees.push({ ...builtins, caller: node, callees: [] });
    node.caller.callees.push(node);
    nodes.push(node);
    for (let each = node; each; each = each.caller) each.cycles += cycles;
  }
  return root;
}

function drawFlames(focus) {
  const rowHeight = 22;
  const boxes = [];
  let rows = 0;
  const addBox = (node, row, start, width) => {
    const title = `${node.name}: ${share(node.cycles)}, ${whole(perFrame(node.cycles))} cycles a frame`;
    const box = element("button", { title, onclick: () => drawFlames(node) }, node.name);
    box.style = `top:${row * rowHeight}px;left:${start}%;width:${width}%;background:${node.colour}`;
    boxes.push(box);
    rows = Math.max(rows, row + 1);
  };
  const addTree = (node, row, start) => {
    const width = (100 * node.cycles) / focus.cycles;
    if (!(width >= 0.1)) return start;
    addBox(node, row, start, width);
    const callees = [...node.callees].sort((a, b) => b.cycles - a.cycles);
    callees.reduce((next, callee) => addTree(callee, row + 1, next), start);
    return start + width;
  };
  const callers = [];
  for (let each = focus.caller; each; each = each.caller) callers.unshift(each);
  callers.forEach((caller, row) => addBox(caller, row, 0, 100));
  addTree(focus, callers.length, 0);
  byId("flames").replaceChildren(...boxes);
  byId("flames").style.height = `${rows * rowHeight}px`;
}

const files = [...new Set(profile.source.map(([file]) => file))];
const anchor = (file, line) => `line-${files.indexOf(file)}-${line}`;
const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
const advice = (line) => line.advice.map(({ text }) => element("div", { className: "advice" }, text));

function link({ file, line }) {
  if (line === 0) return "built in";
  return element("a", { href: `#${anchor(file, line)}` }, `${file.split("/").at(-1)}:${line}`);
}

function drawTable(name, counted, describe) {
  const mostRows = 12;
  byId(name).append(row("th", ["self", "total", "cycles", "in builtins", counted, "native", ""]));
  for (const item of profile[name].slice(0, mostRows)) {
    byId(name).append(
      row("td", [
        share(item.cycles),
        share(item.total_cycles),
        whole(perFrame(item.cycles)),
        whole(perFrame(item.builtin_cycles)),
        count(perFrame(item[counted])),
        duration(perFrame(item.native_ns)),
        describe(item),
      ]),
    );
  }
}

function drawSource() {
  const costs = new Map(profile.lines.map((line) => [anchor(line.file, line.line), line]));
  const hottest = Math.max(profile.lines[0]?.cycles ?? 0, 1);
  const tables = new Map();
  for (const file of files) {
    tables.set(file, element("table", {}, row("th", ["self", "cycles", "native", "line", ""])));
    byId("source").append(element("h2", {}, file), tables.get(file));
  }
  for (const [file, number, text] of profile.source.filter(([, number]) => number > 0)) {
    const line = costs.get(anchor(file, number));
    const figures = line
      ? [share(line.cycles), count(perFrame(line.cycles)), duration(perFrame(line.native_ns))]
      : ["", "", ""];
    const isWarm = line && line.cycles >= totals.cycles / 200;
    const code = [element("code", {}, text), ...(isWarm ? advice(line) : [])];
    const made = row("td", [...figures, number, code]);
    made.id = anchor(file, number);
    const heat = Math.sqrt(Math.max(line?.cycles ?? 0, 0) / hottest);
    made.style.background = `rgb(255 110 40 / ${0.42 * heat})`;
    tables.get(file).append(made);
  }
}

drawSummary();
if (profile.comparison) drawComparison(profile);
drawChart();
drawFlames(flameTree());
drawTable("lines", "runs", (line) => [
  link(line),
  element("code", {}, line.source.trim().slice(0, 200)),
  ...advice(line),
]);
drawTable("functions", "calls", (item) => [`${item.name} `, link(item)]);
drawTable("loops", "iterations", (loop) => [
  link(loop),
  ` ${loop.kind} in ${loop.function}${loop.vectorised ? ", vectorised" : ""}`,
]);
drawSource();
