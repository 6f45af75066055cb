// Finding, making and pressing the page's elements.
function part(id) {
  return document.getElementById(id);
}

// Strings among the children become text, and never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Where a pointer is in an element: from 0 to 1 each way, inside it.
function placeIn(element, event) {
  const box = element.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

// A touch becomes a click only if no other finger is down, so touches are taken directly.
function onPress(element, action) {
  element.addEventListener("click", action);
  element.addEventListener("pointerup", (event) => {
    const isInside = placeIn(element, event).every((share) => share >= 0 && share <= 1);
    if (event.pointerType === "touch" && isInside) action();
  });
  element.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });
  // The keyboard's focus stays with the game.
  element.addEventListener("mousedown", (event) => event.preventDefault());
}
