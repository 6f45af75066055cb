// A table that sorts by any column, and shows its first rows until it is asked for them all.
//
// A column has a `title`, a `value` of a row to sort by, and `show`, which makes a cell from that
// value and the row. One that `isText` takes the spare width, and one that `isMinor` is left out of
// a narrow window.

class SortedTable {
  constructor(id, rowsAtFirst = 10) {
    this.container = byId(id);
    this.rowsAtFirst = rowsAtFirst;
    this.showsAll = false;
    this.order = null; // The rows stay as they were given until a title is clicked.
  }

  draw(columns, rows) {
    Object.assign(this, { columns, rows });
    if (rows.length === 0) {
      this.container.replaceChildren(note("None."));
      return;
    }
    const shown = this.sorted().slice(0, this.showsAll ? undefined : this.rowsAtFirst);
    const body = element("tbody", {});
    replaceContents(
      body,
      shown.map((row) => this.makeRow(row)),
    );
    const head = element(
      "thead",
      {},
      element("tr", {}, ...columns.map((each) => this.makeTitle(each))),
    );
    this.container.replaceChildren(element("table", {}, head, body));
    if (rows.length > this.rowsAtFirst) this.container.append(this.makeLengthSwitch());
  }

  sorted() {
    const column = this.columns.find(({ title }) => title === this.order?.title);
    if (!column) return this.rows;
    const compare = column.isText
      ? (a, b) => a.localeCompare(b, "en", { numeric: true })
      : (a, b) => a - b;
    const sign = this.order.isAscending ? 1 : -1;
    return [...this.rows].sort((a, b) => sign * compare(column.value(a), column.value(b)));
  }

  makeTitle(column) {
    const isSorted = this.order?.title === column.title;
    const onclick = () => {
      const isAscending = isSorted ? !this.order.isAscending : Boolean(column.isText);
      this.order = { title: column.title, isAscending };
      this.draw(this.columns, this.rows);
      this.container.querySelector("[aria-sort] button").focus();
    };
    const title = element(
      "th",
      { className: classOf(column) },
      element("button", { onclick }, column.title),
    );
    if (isSorted)
      title.setAttribute("aria-sort", this.order.isAscending ? "ascending" : "descending");
    return title;
  }

  makeRow(row) {
    const cells = this.columns.map((column) =>
      element(
        "td",
        { className: classOf(column) },
        ...[column.show(column.value(row), row)].flat(),
      ),
    );
    return element("tr", {}, ...cells);
  }

  makeLengthSwitch() {
    const onclick = () => {
      this.showsAll = !this.showsAll;
      this.draw(this.columns, this.rows);
    };
    const label = this.showsAll ? "Show fewer" : `Show all ${whole(this.rows.length)}`;
    return element("button", { className: "more", onclick }, label);
  }
}

function classOf(column) {
  if (column.isText) return "text";
  return column.isMinor ? "minor" : "";
}

const numberColumn = (title, value, show, isMinor = false) => ({
  title,
  value,
  show: (number) => show(number),
  isMinor,
});
const textColumn = (title, value, show) => ({
  title,
  value,
  show: (_, row) => show(row),
  isText: true,
});
