// What lies over the screen while the game waits: at the start, and after losing the focus.
class Cover {
  element = part("cover");

  constructor(player, hasLabel) {
    this.element.classList.toggle("titled", !hasLabel);
    this.element.classList.remove("loading");
    onPress(this.element, () => player.play());
  }

  show(withAllKeys) {
    this.element.classList.toggle("all-keys", withAllKeys);
    this.element.hidden = false;
  }

  hide() {
    this.element.classList.remove("first", "titled");
    this.element.hidden = true;
  }

  get showsAllKeys() {
    return !this.element.hidden && this.element.classList.contains("all-keys");
  }
}
