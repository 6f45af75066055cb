// Making elements. The cart's text only ever goes into text nodes and plain properties.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (text) => element("p", { className: "note" }, text);
const code = (text) => element("code", {}, text);

// For a table, where one line of a minified cart could fill the page.
function excerpt(text) {
  const mostCharacters = 200;
  const line = text.trim();
  return code(line.length > mostCharacters ? `${line.slice(0, mostCharacters)}…` : line);
}

function replaceContents(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}
