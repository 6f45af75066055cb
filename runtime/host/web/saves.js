// The cart's files, in local storage. That holds text, so a file is one character for each byte.
//
// A cart reads a save once, and later writes all of it. So a tab whose saves have been changed by
// another writes no more of them until the player has chosen between the two, and the version that
// loses is kept beside the other.
class Saves {
  static SHARED = "cartwright/";
  static ASIDE = ".other-tab";

  // A site such as itch.io gives all of its games one storage, so a packaged game has its own part.
  prefix = Saves.SHARED + part("game").dataset.saves;
  // What each file that the cart has read should hold, or null if there was none.
  expected = new Map();
  withheld = new Map();
  unwritable = new Set();
  isOutOfDate = false;

  constructor(notices, startAfresh) {
    this.notices = notices;
    this.startAfresh = startAfresh;
    addEventListener("storage", () => this.checkForOtherTab());
  }

  // For when the console is switched on again, and will read its files anew.
  forget() {
    this.expected.clear();
    this.withheld.clear();
    this.isOutOfDate = false;
    this.notices.close("tabs");
  }

  read(path) {
    const text = this.load(path);
    this.expected.set(path, text);
    return text === null ? null : Uint8Array.from(text, (character) => character.charCodeAt(0));
  }

  // Returns false if the file should be offered again.
  write(path, bytes, append) {
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    if (append) return this.store(path, (this.load(path) ?? "") + text);
    if (/\.damaged-\d+$/.test(path)) {
      this.notices.tell("damage", ["A save is damaged, so the game starts without it."]);
    }
    this.checkForOtherTab();
    if (!this.isOutOfDate || !this.expected.has(path)) return this.store(path, text);
    this.withheld.set(path, text);
    return this.store(path + Saves.ASIDE, text);
  }

  checkForOtherTab() {
    if (this.isOutOfDate) return;
    this.isOutOfDate = [...this.expected].some(([path, text]) => this.load(path) !== text);
    if (!this.isOutOfDate) return;
    this.notices.ask("tabs", ["This game has been saved in another tab. Which save do you want?"], {
      "Load the other": this.startAfresh,
      "Keep this one": () => this.overrule(),
    });
  }

  overrule() {
    for (const [path, expected] of this.expected) {
      const theirs = this.load(path);
      const ours = this.withheld.get(path) ?? expected;
      this.expected.set(path, theirs);
      if (theirs === ours) continue;
      if (theirs !== null && theirs !== expected) this.store(path + Saves.ASIDE, theirs);
      if (ours !== null) this.store(path, ours);
    }
    this.withheld.clear();
    this.isOutOfDate = false;
  }

  // Blocked storage reads as empty, so that only a cart that saves brings up a notice.
  load(path) {
    try {
      return localStorage.getItem(this.prefix + path) ?? localStorage.getItem(Saves.SHARED + path);
    } catch {
      return null;
    }
  }

  store(path, text) {
    try {
      localStorage.setItem(this.prefix + path, text);
    } catch (error) {
      if (this.unwritable.size === 0) this.explain(error);
      this.unwritable.add(path);
      return false;
    }
    if (this.expected.has(path)) this.expected.set(path, text);
    this.unwritable.delete(path);
    if (this.unwritable.size === 0) this.notices.close("storage");
    return true;
  }

  explain(error) {
    const state = error.name === "QuotaExceededError" ? "full" : "blocked";
    this.notices.tell("storage", [
      `The browser's storage is ${state}, so your progress will be lost when you leave this page.`,
    ]);
  }
}
