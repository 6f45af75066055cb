// The source as a heat map of the chosen frames. Its rows are made once, since there are many.

function makeSourceRows() {
  const tables = new Map();
  const tableFor = (file) => {
    if (!tables.has(file)) {
      tables.set(file, element("table", {}));
      byId("source").append(element("h2", {}, file), tables.get(file));
    }
    return tables.get(file);
  };
  return lines.slice(1).map((line) => {
    const selfCell = element("td", {});
    const amountCell = element("td", { className: "minor" });
    const advice = element("div", {}, ...(items.lines.has(line.id) ? adviceOn(line.id) : []));
    const text = element("td", { className: "text" }, code(line.text), advice);
    const number = element("td", { className: "number" }, String(line.number));
    const row = element("tr", { id: anchorOf(line) }, selfCell, amountCell, number, text);
    tableFor(line.file).append(row);
    return { line, row, selfCell, amountCell, advice };
  });
}

function connectSource(view) {
  const rows = makeSourceRows();
  view.listen(["frames", "measure"], () => {
    const {
      all,
      lines: { self },
    } = view.amounts;
    const hottest = self.reduce((most, each) => Math.max(most, each), Number.MIN_VALUE);
    for (const { line, row, selfCell, amountCell, advice } of rows) {
      const ran = view.costs.runs.lines[line.id] > 0 || self[line.id] !== 0;
      const isShown = ran && items.lines.has(line.id);
      selfCell.textContent = isShown ? share(self[line.id], all) : "";
      amountCell.textContent = isShown ? view.measure.spell(self[line.id]) : "";
      advice.hidden = self[line.id] < all / 200;
      const heat = isShown ? Math.sqrt(Math.max(self[line.id], 0) / hottest) : 0;
      row.style.background = `rgb(255 110 40 / ${0.42 * heat})`;
    }
  });
  view.listen(["search"], () => {
    for (const { line, row } of rows) {
      row.classList.toggle("found", view.search !== "" && view.matches(line.text));
    }
  });
}
