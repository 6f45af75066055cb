// The tables of functions, lines and loops, for the chosen frames.

const adviceOn = (lineId) =>
  items.lines.get(lineId).advice.map(({ text }) => element("div", { className: "advice" }, text));

// A row is an id in the outline's list of that kind.
function costColumns(view, kind, runsTitle) {
  const { self, total } = view.amounts[kind];
  const ofAll = (amount) => share(amount, view.amounts.all);
  const columns = [
    numberColumn("self", (id) => self[id], ofAll),
    numberColumn("total", (id) => total[id], ofAll),
    numberColumn(view.measure.name, (id) => self[id], view.measure.spell, true),
  ];
  if (view.isNarrowed) {
    const extra = (id) => self[id] - view.usualAmounts[kind].self[id];
    columns.push(
      numberColumn("beyond usual", extra, (amount) => signed(amount, view.measure.spell), true),
    );
  }
  if (view.measureName === "cycles") {
    columns.push(
      numberColumn("in builtins", (id) => view.costs.builtins[kind].self[id], count, true),
    );
  }
  return [...columns, numberColumn(runsTitle, (id) => view.costs.runs[kind][id], count, true)];
}

// `name` is what the last column sorts by, and with `line` it is what a search looks through.
function connectCostTable(view, kind, { runsTitle, title, name, line, describe }) {
  const table = new SortedTable(kind);
  view.listen(["frames", "measure", "search"], () => {
    const { self } = view.amounts[kind];
    const ran = (id) => view.costs.cycles[kind].total[id] !== 0 || view.costs.runs[kind][id] > 0;
    const isFound = (id) =>
      view.matches(name(id), line(id).text, shortPlace(line(id).file, line(id).number));
    const rows = [...items[kind].keys()].filter((id) => ran(id) && isFound(id));
    rows.sort((a, b) => self[b] - self[a]);
    table.draw([...costColumns(view, kind, runsTitle), textColumn(title, name, describe)], rows);
  });
}

function connectTables(view, flames) {
  const placeAndFunction = (kind) => (id) => {
    const item = items[kind].get(id);
    return `${item.file}:${item.line} ${item.function}`;
  };
  connectCostTable(view, "functions", {
    runsTitle: "calls",
    title: "function",
    name: (id) => functions[id].name,
    line: (id) => functions[id].line,
    describe(id) {
      const properties = {
        className: "name",
        title: "Show its callers",
        onclick: () => flames.reveal(functions[id]),
      };
      return [element("button", properties, functions[id].name), " ", linkTo(functions[id].line)];
    },
  });
  connectCostTable(view, "lines", {
    runsTitle: "runs",
    title: "line",
    name: placeAndFunction("lines"),
    line: (id) => lines[id],
    describe: (id) => [
      linkTo(lines[id]),
      ` in ${items.lines.get(id).function}`,
      excerpt(lines[id].text),
      ...adviceOn(id),
    ],
  });
  connectCostTable(view, "loops", {
    runsTitle: "passes",
    title: "loop",
    name: placeAndFunction("loops"),
    line: (id) => loops[id].line,
    describe(id) {
      const loop = items.loops.get(id);
      return [
        linkTo(loops[id].line),
        ` ${loop.kind} in ${loop.function}${loop.vectorised ? ", vectorised" : ""}`,
      ];
    },
  });
}
