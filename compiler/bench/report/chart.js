// A bar for each frame, which a click or a drag chooses. Where there are more frames than room, a
// bar stands for the costliest of several, so that a spike always shows and can be clicked.

class Chart {
  static box = { left: 62, top: 8, bottom: 168 };
  static narrowestBar = 2;
  static shortestDrag = 4;
  static help = "Click a frame, or drag over several. The arrow keys step.";

  constructor(view) {
    this.view = view;
    this.svg = byId("chart");
    this.zooms = [{ first: 0, last: frames.length - 1 }];
    this.connectPointer();
    this.svg.onkeydown = (event) => this.step(event);
    byId("zoom-in").onclick = () => this.zoomIn();
    byId("zoom-out").onclick = () => {
      this.zooms.pop();
      this.draw();
    };
    byId("pointed").textContent = Chart.help;
    view.listen(["frames", "measure"], () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.svg);
  }

  get shown() {
    return this.zooms.at(-1);
  }

  get shownCount() {
    return this.shown.last - this.shown.first + 1;
  }

  xOf(index) {
    return Chart.box.left + (this.width * (index - this.shown.first)) / this.shownCount;
  }

  indexAt(x) {
    const offset = Math.floor(((x - Chart.box.left) / this.width) * this.shownCount);
    return this.shown.first + Math.min(Math.max(offset, 0), this.shownCount - 1);
  }

  // A thin bar is hard to hit, so the costliest frame nearby is taken.
  frameNear(x) {
    const reach =
      this.width / this.shownCount < 2 * Chart.narrowestBar ? 2 * Chart.narrowestBar : 0;
    return costliestFrame(
      { first: this.indexAt(x - reach), last: this.indexAt(x + reach) },
      this.view.measure,
    );
  }

  add(tag, attributes, text = "") {
    const shape = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    shape.textContent = text;
    return this.svg.appendChild(shape);
  }

  // The ranges of frames that the bars stand for.
  bars() {
    const barCount = Math.min(this.shownCount, Math.floor(this.width / Chart.narrowestBar));
    const start = (bar) => this.shown.first + Math.floor((bar * this.shownCount) / barCount);
    return Array.from({ length: barCount }, (_, bar) => ({
      first: start(bar),
      last: start(bar + 1) - 1,
    }));
  }

  // Start-up may run off the top, or it would flatten all the rest.
  scale() {
    const { measure, measureName, steady } = this.view;
    const first = Math.min(Math.max(this.shown.first, steady.first), this.shown.last);
    const highestOf = (among) => {
      const last = Math.min(this.shown.last, among.length - 1);
      return first > last
        ? 0
        : measure.ofFrame(among[costliestFrame({ first, last }, measure, among)]);
    };
    return (
      1.05 *
      Math.max(highestOf(frames), highestOf(baselineFrames), measureName === "cycles" ? 100 : 1)
    );
  }

  draw() {
    const { left, top, bottom } = Chart.box;
    const outerWidth = Math.max(this.svg.getBoundingClientRect().width, 2 * left);
    this.width = outerWidth - left - 2;
    this.svg.replaceChildren();
    const highest = this.scale();
    const yOf = (value) => bottom - (bottom - top) * Math.min(value / highest, 1);

    this.drawAxes(highest, yOf);
    this.highlight = this.add("rect", { class: "chosen", y: 0, height: bottom + 4 });
    this.showRange(this.view.isNarrowed ? this.view.range : null);
    this.drawBars(yOf);
    byId("zoom-in").disabled = !this.view.isNarrowed;
    byId("zoom-out").disabled = this.zooms.length === 1;
  }

  drawAxes(highest, yOf) {
    const { left, bottom } = Chart.box;
    const right = left + this.width;
    const isCycles = this.view.measureName === "cycles";
    const power = 10 ** Math.floor(Math.log10(highest / 5));
    const step = [1, 2.5, 5, 10].map((each) => each * power).find((each) => highest / each <= 5);
    for (let value = 0; value <= highest; value += step) {
      this.add("line", { x1: left, x2: right, y1: yOf(value), y2: yOf(value) });
      const label = isCycles ? `${whole(value)}%` : duration(value);
      this.add("text", { x: left - 5, y: yOf(value) + 4, "text-anchor": "end" }, label);
    }
    if (isCycles)
      this.add("line", { class: "budget", x1: left, x2: right, y1: yOf(100), y2: yOf(100) });
    this.add("text", { x: left, y: bottom + 18 }, `frame ${frames[this.shown.first].number}`);
    this.add(
      "text",
      { x: right, y: bottom + 18, "text-anchor": "end" },
      frames[this.shown.last].number,
    );
  }

  drawBars(yOf) {
    const { measure } = this.view;
    const paths = { within: "", over: "", "start-up": "" };
    const baseline = [];
    for (const bar of this.bars()) {
      const frame = frames[costliestFrame(bar, measure)];
      const [from, to] = [this.xOf(bar.first), this.xOf(bar.last + 1)];
      const state = frame.cpuPercent > 100 ? "over" : "within";
      paths[frame.kind === "start_up" ? "start-up" : state] +=
        `M${from} ${Chart.box.bottom}V${yOf(measure.ofFrame(frame))}H${to}V${Chart.box.bottom}Z`;
      if (bar.last >= baselineFrames.length) continue;
      const before = baselineFrames[costliestFrame(bar, measure, baselineFrames)];
      baseline.push(`${(from + to) / 2},${yOf(measure.ofFrame(before))}`);
    }
    for (const [name, d] of Object.entries(paths)) this.add("path", { class: name, d });
    this.add("polyline", { class: "baseline", points: baseline.join(" ") });
  }

  showRange(range) {
    const first = Math.max(range?.first ?? Infinity, this.shown.first);
    const last = Math.min(range?.last ?? -1, this.shown.last);
    const margin = 3;
    this.highlight.setAttribute("x", first > last ? 0 : this.xOf(first) - margin);
    this.highlight.setAttribute(
      "width",
      first > last ? 0 : this.xOf(last + 1) - this.xOf(first) + 2 * margin,
    );
  }

  connectPointer() {
    const xIn = (event) => event.clientX - this.svg.getBoundingClientRect().left;
    let pressedAt = null;
    const rangeTo = (x) => {
      if (Math.abs(x - pressedAt) < Chart.shortestDrag)
        return { first: this.frameNear(x), last: this.frameNear(x) };
      return {
        first: this.indexAt(Math.min(x, pressedAt)),
        last: this.indexAt(Math.max(x, pressedAt)),
      };
    };
    this.svg.onpointerdown = (event) => {
      if (event.button !== 0) return;
      pressedAt = xIn(event);
      this.svg.setPointerCapture(event.pointerId);
    };
    this.svg.onpointermove = (event) => {
      this.describe(frames[this.frameNear(xIn(event))]);
      if (pressedAt !== null) this.showRange(rangeTo(xIn(event)));
    };
    this.svg.onpointerup = (event) => {
      if (pressedAt === null) return;
      const { first, last } = rangeTo(xIn(event));
      pressedAt = null;
      this.view.choose(first, last);
    };
    this.svg.onpointercancel = () => {
      pressedAt = null;
      this.draw();
    };
    this.svg.onpointerleave = () => (byId("pointed").textContent = Chart.help);
  }

  describe(frame) {
    const native = isTimed ? `, ${duration(frame.nativeNs)} native` : "";
    byId("pointed").textContent =
      `Frame ${frame.number}: ${percent(frame.cpuPercent)} of the budget, ${whole(frame.cycles)} cycles${native}.`;
  }

  step(event) {
    const next = { ArrowLeft: this.view.range.first - 1, ArrowRight: this.view.range.last + 1 }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    this.view.choose(next, next);
  }

  // To the chosen frames, with some on either side.
  zoomIn() {
    const { first, last } = this.view.range;
    const margin = Math.max(Math.ceil((last - first) / 10), 20);
    const zoom = {
      first: Math.max(first - margin, 0),
      last: Math.min(last + margin, frames.length - 1),
    };
    if (zoom.first !== this.shown.first || zoom.last !== this.shown.last) this.zooms.push(zoom);
    this.draw();
  }
}
