// The JSON report, and the records that page.cpp adds to it, with names for their parts.

const report = JSON.parse(byId("profile").textContent);
const isTimed = report.totals.timed_runs > 0;

const lines = report.outline.lines.map(([file, number, text], id) => ({ id, file, number, text }));
const places = report.outline.places.map(([line, functionId, loop]) => ({
  line,
  functionId,
  loop,
}));
const functions = report.outline.functions.map(([name, entry], id) => ({
  id,
  name,
  entry,
  line: lines[places[entry].line],
}));
const loops = report.outline.loops.map(([head, outer], id) => ({
  id,
  head,
  outer,
  line: lines[places[head].line],
}));
// A place, reached by one chain of calls. A caller comes before its callees, and 0 is none.
const nodes = report.timeline.nodes.map(([caller, place]) => ({ caller, place }));

// What the report says of each function, loop and line, by id. It has only those that ran and that
// --filter kept.
function reported(kind) {
  return new Map(report.ids[kind].map((id, index) => [id, report[kind][index]]));
}
const items = {
  functions: reported("functions"),
  loops: reported("loops"),
  lines: reported("lines"),
};

function framesOf(rows) {
  const kinds = ["start_up", "flipped", "unflipped"];
  return rows.map(([number, kindId, cycles, budget, nativeNs]) => {
    const kind = kinds[kindId];
    const used = kind === "unflipped" ? Math.min(cycles, budget) : cycles;
    return { number, kind, cycles, nativeNs, cpuPercent: (100 * used) / budget };
  });
}

const frames = framesOf(report.timeline.frames);
const baselineFrames = framesOf(report.baseline_frames ?? []);

// The first frame that has this picture or a later one.
function frameIndexOf(picture) {
  const index = frames.findIndex((frame) => frame.number >= picture);
  return index < 0 ? frames.length - 1 : index;
}

const shortPlace = (file, number) => `${file.split("/").at(-1)}:${number}`;
const anchorOf = (line) => `line-${line.id}`;

function linkTo(line) {
  if (line.number === 0) return element("span", { className: "place" }, "built in");
  const properties = { href: `#${anchorOf(line)}`, className: "place" };
  return element("a", properties, shortPlace(line.file, line.number));
}

// For the parts of the report that name a line by its file and number.
function linkToNumber(file, number) {
  return linkTo(lines.find((line) => line.file === file && line.number === number));
}
