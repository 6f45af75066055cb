// For two carts: the functions and lines whose cost changed, from A to B.

function describeComparison({ comparison, baseline }) {
  const change = (name) => signed(comparison[`${name}_percent`], percent);
  const native = isTimed
    ? `, native time ${change("native_change")} (95%: ${change("native_change_low")} to ${change("native_change_high")})`
    : "";
  const pictures = comparison.same_pictures
    ? "The pictures are identical."
    : `The pictures differ, from number ${comparison.first_different_picture}.`;
  return (
    `A is ${baseline.cart}, the orange line in the chart. The rest of the page is of B. ` +
    `In the mean frame: cycles ${change("cycles_change")}${native}. ${pictures}`
  );
}

// A side is null where the function or the line did not run.
const sideCost = (side, measureName) =>
  side?.[measureName === "cycles" ? "frame_cycles" : "frame_native_ns"] ?? 0;
const changeIn = ({ before, after }, measureName) =>
  sideCost(after, measureName) - sideCost(before, measureName);

function changeColumns({ measure, measureName }) {
  const tinted = (amount) =>
    element("span", { className: amount > 0 ? "bad" : "good" }, signed(amount, measure.spell));
  return [
    numberColumn("A", ({ before }) => sideCost(before, measureName), measure.spell),
    numberColumn("B", ({ after }) => sideCost(after, measureName), measure.spell),
    numberColumn("change", (change) => changeIn(change, measureName), tinted),
  ];
}

function whereChanged({ before, after }) {
  if (after) return [linkToNumber(after.file, after.line), before ? "" : " (only in B)"];
  return [`${shortPlace(before.file, before.line)} (only in A)`];
}

function describeChangedLine(change) {
  const { before, after } = change;
  const texts = [excerpt((after ?? before).source)];
  if (before && after && before.source.trim() !== after.source.trim()) {
    texts.unshift(element("del", {}, excerpt(before.source)));
  }
  return [...whereChanged(change), ` in ${change.function}`, ...texts];
}

function connectComparison(view) {
  byId("comparison").hidden = false;
  byId("comparison-summary").textContent = describeComparison(report);
  const connect = (kind, text, lastColumn) => {
    const table = new SortedTable(`changed-${kind}`, 6);
    const changes = report.comparison[kind].filter(
      (change) => Math.round(changeIn(change, "cycles")) !== 0,
    );
    view.listen(["measure", "search"], () => {
      table.draw(
        [...changeColumns(view), lastColumn],
        changes.filter((change) => view.matches(text(change))),
      );
    });
  };
  const name = (change) => change.name;
  connect(
    "functions",
    name,
    textColumn("function", name, (change) => [`${change.name} `, ...whereChanged(change)]),
  );
  const text = ({ function: inside, before, after }) =>
    `${inside} ${before?.source ?? ""} ${after?.source ?? ""}`;
  connect("lines", text, textColumn("line", text, describeChangedLine));
}
