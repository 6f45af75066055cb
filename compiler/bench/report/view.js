// What the reader has chosen. Each part of the page draws itself from this, when it changes.

const measures = {
  cycles: { name: "cycles", spell: count, ofFrame: (frame) => frame.cpuPercent },
  native: { name: "time", spell: duration, ofFrame: (frame) => frame.nativeNs },
};

class View {
  constructor(timeline) {
    this.timeline = timeline;
    this.listeners = [];
    this.measureName = "cycles";
    this.search = "";
    this.usual = costsOf(timeline.spans.filter((span) => span.isUsual));

    // As in the terminal, start-up is left out unless no flipped frame follows it.
    const skipsStartUp =
      frames[0].kind === "start_up" && frames.some(({ kind }) => kind === "flipped");
    this.steady = { first: skipsStartUp ? 1 : 0, last: frames.length - 1 };
    this.choose(this.steady.first, this.steady.last);
  }

  get measure() {
    return measures[this.measureName];
  }

  get amounts() {
    return this.costs[this.measureName];
  }

  get usualAmounts() {
    return this.usual[this.measureName];
  }

  get isNarrowed() {
    return this.range.first !== this.steady.first || this.range.last !== this.steady.last;
  }

  // `draw` is called now, and after each change to one of `topics`.
  listen(topics, draw) {
    this.listeners.push({ topics, draw });
    draw();
  }

  announce(topic) {
    for (const { topics, draw } of this.listeners) {
      if (topics.includes(topic)) draw();
    }
  }

  choose(from, to) {
    const inRun = (index) => Math.min(Math.max(index, 0), frames.length - 1);
    this.asked = { first: inRun(Math.min(from, to)), last: inRun(Math.max(from, to)) };
    this.range = this.timeline.widen(this.asked.first, this.asked.last);
    this.costs = costsOf(this.timeline.spansIn(this.range));
    this.announce("frames");
  }

  setMeasure(name) {
    this.measureName = name;
    this.announce("measure");
  }

  setSearch(text) {
    this.search = text.trim().toLowerCase();
    this.announce("search");
  }

  // With nothing to search for, everything matches.
  matches(...texts) {
    return texts.some((text) => text.toLowerCase().includes(this.search));
  }
}

function connectControls(view) {
  byId("first").onchange = byId("last").onchange = (event) => {
    let [first, last] = ["first", "last"].map((id) => frameIndexOf(byId(id).valueAsNumber || 0));
    if (first > last) first = last = event.target.id === "first" ? first : last;
    view.choose(first, last);
  };
  byId("choose-all").onclick = () => view.choose(view.steady.first, view.steady.last);
  byId("choose-worst").onclick = () => {
    const worst = costliestFrame(view.steady, view.measure);
    view.choose(worst, worst);
  };
  byId("choose-start-up").onclick = () => view.choose(0, 0);
  byId("choose-start-up").disabled = frames[0].kind !== "start_up";
  view.listen(["frames"], () => {
    byId("first").value = frames[view.range.first].number;
    byId("last").value = frames[view.range.last].number;
  });

  byId("measures").hidden = !isTimed;
  for (const name of Object.keys(measures)) {
    const button = byId(`show-${name}`);
    button.onclick = () => view.setMeasure(name);
    view.listen(["measure"], () => button.setAttribute("aria-pressed", view.measureName === name));
  }
  byId("search").oninput = (event) => view.setSearch(event.target.value);
}

// The index of the first that costs most.
function costliestFrame({ first, last }, measure, among = frames) {
  let costliest = first;
  for (let index = first + 1; index <= last; ++index) {
    if (measure.ofFrame(among[index]) > measure.ofFrame(among[costliest])) costliest = index;
  }
  return costliest;
}
