// Adds up some spans by function, loop and line, as compiler/bench/costs.cpp does for the report.

const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

// The ids of each kind that a place is inside, the innermost first.
const ownersOf = {
  functions: (place) => [place.functionId],
  lines: (place) => [place.line],
  loops(place) {
    const found = [];
    for (let loop = place.loop; loop !== null; loop = loops[loop].outer) found.push(loop);
    return found;
  },
};

// By node: the owners that none of its callers has. Only these count it and its callees towards
// their totals, so that recursion is counted once.
function findNewOwners(kind) {
  const owners = places.map(ownersOf[kind]);
  return nodes.map((node) => {
    let fresh = owners[node.place];
    for (let call = node.caller; call !== 0 && fresh.length > 0; call = nodes[call].caller) {
      const outer = owners[nodes[call].place];
      fresh = fresh.filter((id) => !outer.includes(id));
    }
    return fresh;
  });
}

const outlineOf = { functions, loops, lines };
const newOwners = Object.fromEntries(
  Object.keys(outlineOf).map((kind) => [kind, findNewOwners(kind)]),
);

// One measure of some frames: `own` is by node, and `outside` is what belongs to no line.
class Amounts {
  constructor(own, outside = {}) {
    this.own = own;
    this.outside = outside;
    this.all = sumOf(own) + sumOf(Object.values(outside));
    const withCallees = Float64Array.from(own);
    for (let id = nodes.length - 1; id > 0; --id) {
      if (nodes[id].caller !== 0) withCallees[nodes[id].caller] += withCallees[id];
    }
    for (const kind of Object.keys(outlineOf)) this[kind] = this.byOwner(kind, withCallees);
  }

  byOwner(kind, withCallees) {
    const self = new Float64Array(outlineOf[kind].length);
    const total = new Float64Array(outlineOf[kind].length);
    nodes.forEach((node, id) => {
      const [innermost] = ownersOf[kind](places[node.place]);
      if (innermost !== undefined) self[innermost] += this.own[id];
      for (const owner of newOwners[kind][id]) total[owner] += withCallees[id];
    });
    return { self, total };
  }
}

function countRuns(probes) {
  const fired = (place, kind) => probes[place * probeKinds.all + probeKinds[kind]];
  const runs = {
    functions: functions.map(({ entry }) => fired(entry, "start") + fired(entry, "enter")),
    loops: loops.map(({ head }) => fired(head, "body") - fired(head, "start")),
    lines: lines.map(() => 0),
  };
  const atLeast = (line, times) => (runs.lines[line] = Math.max(runs.lines[line], times));
  for (let id = 1; id < places.length; ++id) atLeast(places[id].line, fired(id, "statement"));
  for (const loop of loops) atLeast(loop.line.id, runs.loops[loop.id]);
  return runs;
}

// A sample names a place and not its callers, so a place's time is split among them by their cycles.
function shareNativeTime(spans, cycles, totalNs) {
  const [cartKind, collectionKind] = [0, 1];
  const placeCycles = new Float64Array(places.length);
  nodes.forEach((node, id) => (placeCycles[node.place] += Math.max(cycles[id], 0)));

  const pictures = new Set();
  for (const { firstPicture, lastPicture } of spans) {
    for (let picture = firstPicture; picture <= lastPicture; ++picture) pictures.add(picture);
  }
  const samples = report.timeline.samples.filter(
    ([picture, kind, place]) =>
      pictures.has(picture) && (kind !== cartKind || placeCycles[place] > 0),
  );
  const sampleCount = sumOf(samples.map(([, , , weight]) => weight));
  const placeNs = new Float64Array(places.length);
  const outside = { "(garbage collection)": 0, "(sound, input and display)": 0 };
  const [collection, player] = Object.keys(outside);
  for (const [, kind, place, weight] of samples) {
    const ns = (totalNs * weight) / sampleCount;
    if (kind === cartKind) placeNs[place] += ns;
    else outside[kind === collectionKind ? collection : player] += ns;
  }
  const own = nodes.map(({ place }, id) =>
    cycles[id] > 0 ? (placeNs[place] * cycles[id]) / placeCycles[place] : 0,
  );
  return { native: new Amounts(own, outside), sampleCount };
}

// Everything in the result is for the mean frame.
function costsOf(spans) {
  const chosen = spans.flatMap((span) => frames.slice(span.first, span.last + 1));
  const perFrame = (total) => total / Math.max(chosen.length, 1);
  const amounts = new Float64Array(2 * nodes.length);
  const probes = new Float64Array(places.length * probeKinds.all);
  for (const span of spans) {
    addTally(span.cycles, amounts);
    addTally(span.probes, probes);
  }
  const cycles = nodes.map((_, id) => perFrame(amounts[2 * id]));
  const nativeNs = perFrame(sumOf(chosen.map((frame) => frame.nativeNs)));
  return {
    frames: chosen,
    cycles: new Amounts(cycles),
    builtins: new Amounts(nodes.map((_, id) => perFrame(amounts[2 * id + 1]))),
    runs: countRuns(probes.map(perFrame)),
    ...shareNativeTime(spans, cycles, nativeNs),
  };
}
