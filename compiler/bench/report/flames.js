// The flame graph: each function is as wide as its cost, above those that it calls.

// The tree of chains of functions. It is the same for any frames, so a zoom outlasts a choice.
class FlameTree {
  constructor() {
    this.boxes = [];
    this.root = this.boxUnder(null, "all", { name: "all", colour: "#c2c3c7" });
    this.boxOfNode = [];
    for (const node of nodes) {
      const caller = node.caller === 0 ? this.root : this.boxOfNode[node.caller];
      const callee = functions[places[node.place].functionId];
      this.boxOfNode.push(caller.callee === callee ? caller : this.boxFor(callee, caller));
    }
  }

  boxUnder(caller, key, look) {
    if (caller?.boxes.has(key)) return caller.boxes.get(key);
    const box = { ...look, caller, boxes: new Map(), amount: 0 };
    caller?.boxes.set(key, box);
    this.boxes.push(box);
    return box;
  }

  boxFor(callee, caller) {
    const colour = `hsl(${10 + ((callee.id * 17) % 40)} 95% 72%)`;
    // With --filter, only the chains through a function that it kept.
    const isKept = items.functions.has(callee.id) || caller.isKept;
    return this.boxUnder(caller, callee, { name: callee.name, callee, colour, isKept });
  }

  weigh(view) {
    const addPart = (caller, name, amount) => {
      this.boxUnder(caller, name, { name, colour: "#9bd3ff" }).amount += amount;
    };
    for (const box of this.boxes) box.amount = 0;
    this.boxOfNode.forEach((box, node) => {
      if (!box.isKept) return;
      const inBuiltins = view.measureName === "cycles" ? view.costs.builtins.own[node] : 0;
      box.amount += view.amounts.own[node] - inBuiltins;
      if (inBuiltins > 0) addPart(box, "(builtins)", inBuiltins);
    });
    for (const [name, amount] of Object.entries(view.amounts.outside))
      addPart(this.root, name, amount);
    // A box comes after its caller.
    for (const box of this.boxes.slice(1).reverse()) box.caller.amount += box.amount;
  }
}

function* callersOf(box) {
  for (let each = box.caller; each; each = each.caller) yield each;
}

class Flames {
  static rowHeight = 22;
  static narrowestLabel = 22;
  static narrowestPercent = 0.15;

  constructor(view) {
    this.view = view;
    this.tree = new FlameTree();
    this.zooms = [this.tree.root];
    this.callers = new SortedTable("callers", 5);
    byId("flames-back").onclick = () => this.zoomBackTo(this.zooms.length - 1);
    byId("flames-reset").onclick = () => this.zoomBackTo(1);
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && event.target.tagName !== "INPUT") byId("flames-back").click();
    });
    view.listen(["frames", "measure", "search"], () => {
      this.tree.weigh(view);
      this.draw();
    });
  }

  get focus() {
    return this.zooms.at(-1);
  }

  zoomTo(box) {
    if (box !== this.focus) this.zooms.push(box);
    this.draw();
  }

  zoomBackTo(depth) {
    this.zooms.length = depth;
    this.draw();
  }

  isFound(box) {
    return this.view.search !== "" && this.view.matches(box.name);
  }

  makeButton(box, row, start, width) {
    const where = box.callee?.line.number
      ? ` (${shortPlace(box.callee.line.file, box.callee.line.number)})`
      : "";
    const cost = `${share(box.amount, this.view.amounts.all)}, ${this.view.measure.spell(box.amount)} a frame`;
    const label = (width * this.pixels) / 100 < Flames.narrowestLabel ? "" : box.name;
    const button = element("button", { title: `${box.name}${where}: ${cost}` }, label);
    button.onclick = () => this.zoomTo(box);
    button.classList.toggle("found", this.isFound(box));
    button.style = `top:${row * Flames.rowHeight}px;left:${start}%;width:${width}%;--colour:${box.colour}`;
    return button;
  }

  draw() {
    this.pixels = byId("flames").clientWidth;
    const above = [...callersOf(this.focus)].reverse();
    const buttons = above.map((caller, row) => this.makeButton(caller, row, 0, 100));
    let rows = 0;
    const addTree = (box, row, start, width) => {
      buttons.push(this.makeButton(box, row, start, width));
      rows = Math.max(rows, row + 1);
      for (const callee of [...box.boxes.values()].sort((a, b) => b.amount - a.amount)) {
        const calleeWidth = (100 * callee.amount) / this.focus.amount;
        if (!(calleeWidth >= Flames.narrowestPercent)) break;
        addTree(callee, row + 1, start, calleeWidth);
        start += calleeWidth;
      }
    };
    addTree(this.focus, above.length, 0, 100);
    replaceContents(byId("flames"), buttons);
    byId("flames").style.height = `${rows * Flames.rowHeight}px`;
    byId("flames").classList.toggle("searched", this.view.search !== "");
    byId("flames-back").disabled = byId("flames-reset").disabled = this.zooms.length === 1;
    byId("flames-note").textContent = this.describe();
    this.drawCallers();
  }

  describe() {
    if (this.focus.amount === 0) return `Nothing was spent in ${this.focus.name} in these frames.`;
    if (this.view.search === "") return "Click a function to zoom to it, and to list its callers.";
    const isFound = (box) => this.isFound(box);
    const outermost = this.tree.boxes.filter(
      (box) => isFound(box) && ![...callersOf(box)].some(isFound),
    );
    const amount = sumOf(outermost.map((box) => box.amount));
    return `The functions that match take ${share(amount, this.view.amounts.all)}, with what they call.`;
  }

  // From anywhere in the graph, and not only along the chain that was clicked.
  drawCallers() {
    const { callee } = this.focus;
    byId("callers").hidden = !callee;
    if (!callee) return;
    const amounts = new Map();
    for (const box of this.tree.boxes) {
      const isOutermost =
        box.callee === callee && ![...callersOf(box)].some((each) => each.callee === callee);
      if (!isOutermost || box.amount === 0 || !box.caller.callee) continue;
      amounts.set(box.caller.callee, (amounts.get(box.caller.callee) ?? 0) + box.amount);
    }
    const total = this.view.amounts.functions.total[callee.id];
    this.callers.draw(
      [
        numberColumn(
          "share",
          ([, amount]) => amount,
          (amount) => share(amount, total),
        ),
        numberColumn(this.view.measure.name, ([, amount]) => amount, this.view.measure.spell),
        textColumn(
          `callers of ${callee.name}`,
          ([caller]) => caller.name,
          ([caller]) => [`${caller.name} `, linkTo(caller.line)],
        ),
      ],
      [...amounts].sort(([, a], [, b]) => b - a),
    );
  }

  // For a function named elsewhere on the page: its widest box.
  reveal(callee) {
    const boxes = this.tree.boxes.filter((box) => box.callee === callee);
    this.zoomTo(boxes.reduce((widest, box) => (box.amount > widest.amount ? box : widest)));
    byId("flames").scrollIntoView({ block: "center" });
  }
}
