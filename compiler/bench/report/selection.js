// The chosen frames: a picture, and what they did beyond a usual frame.

function showPicture(png, caption) {
  const text = Array.from(png, (byte) => String.fromCharCode(byte)).join("");
  byId("picture").src = `data:image/png;base64,${btoa(text)}`;
  byId("picture-caption").textContent = caption;
}

function drawPicture(view) {
  const costliest = costliestFrame(view.range, view.measure);
  const span = view.timeline.spanOfFrame[costliest];
  const isWorst = span.first === costliest && view.range.first !== view.range.last;
  showPicture(
    span.screenshot,
    `Frame ${frames[span.first].number}${isWorst ? ", the worst of these" : ""}`,
  );
}

function describeSelection(view) {
  const chosen = view.costs.frames;
  const load = percent(sumOf(chosen.map((frame) => frame.cpuPercent)) / chosen.length);
  const [first, last] = [chosen[0], chosen.at(-1)];
  const one = first.kind === "start_up" ? "Start-up" : `Frame ${first.number}`;
  byId("selection-title").textContent =
    chosen.length === 1
      ? `${one}: ${load} of the budget`
      : `Frames ${first.number} to ${last.number}: ${load} of the budget, on average`;

  const unit = view.measureName === "cycles" ? " cycles" : "";
  const notes = [`A usual frame takes ${view.measure.spell(view.usualAmounts.all)}${unit}.`];
  if (view.asked.first !== view.range.first || view.asked.last !== view.range.last) {
    notes.push(
      "In a run this long, these frames were kept together. For fewer, run bench with --range.",
    );
  }
  const fewSamples = 100;
  if (view.measureName === "native" && view.costs.sampleCount < fewSamples) {
    notes.push(
      `The time is shared out by only ${counted(Math.round(view.costs.sampleCount), "sample")}.`,
    );
  }
  byId("selection-note").textContent = notes.join(" ");
}

// Each function whose own cost grew, with the line that grew most.
function findCauses(view) {
  const extraOf = (kind, id) => view.amounts[kind].self[id] - view.usualAmounts[kind].self[id];
  const causes = new Map();
  for (const { functionId, line } of places) {
    const extra = extraOf("functions", functionId);
    if (extra < view.amounts.all / 1000 || extra <= 0 || !items.functions.has(functionId)) continue;
    const known = causes.get(functionId);
    if (known && extraOf("lines", known.line.id) >= extraOf("lines", line)) continue;
    causes.set(functionId, { name: functions[functionId].name, extra, line: lines[line] });
  }
  return [...causes.values()].sort((a, b) => b.extra - a.extra);
}

function drawCauses(view, table) {
  table.draw(
    [
      numberColumn(
        "beyond usual",
        ({ extra }) => extra,
        (extra) => signed(extra, view.measure.spell),
      ),
      textColumn(
        "function, and the line that grew most",
        ({ name }) => name,
        ({ name, line }) => [`${name} `, linkTo(line), excerpt(line.text)],
      ),
    ],
    findCauses(view),
  );
}

// The terminal's list. It is the way in, while no frames are chosen.
function drawWorstFrames(view, table) {
  if (report.worst_frames.length === 0) {
    table.container.replaceChildren(note("No frame is much worse than that."));
    return;
  }
  const chooser = (number) => {
    const onclick = () => view.choose(frameIndexOf(number), frameIndexOf(number));
    return element("button", { onclick }, String(number));
  };
  const mostCalls = 4;
  const chain = (calls) =>
    (calls.length > mostCalls ? ["…", ...calls.slice(-mostCalls)] : calls).join(" › ");
  const describe = ({ calls, causes: [cause] }) => [
    element("div", {}, chain(calls)),
    element("span", { className: "note" }, `most in ${cause.function} `),
    linkToNumber(cause.file, cause.line),
  ];
  table.draw(
    [
      numberColumn("worst", (worst) => worst.number, chooser),
      numberColumn("console", (worst) => worst.cpu_percent, percent),
      numberColumn(
        "extra cycles",
        (worst) => worst.extra_cycles,
        (extra) => signed(extra, whole),
        true,
      ),
      textColumn("spent in", (worst) => worst.calls.join(), describe),
    ],
    report.worst_frames,
  );
}

function connectSelection(view) {
  const table = new SortedTable("causes", 4);
  view.listen(["frames", "measure"], () => {
    drawPicture(view);
    describeSelection(view);
    (view.isNarrowed ? drawCauses : drawWorstFrames)(view, table);
  });
}
