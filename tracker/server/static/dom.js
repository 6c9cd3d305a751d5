// Building elements. Text only ever becomes a text node, so nobody's words are read as markup.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, children);

export const byId = (id) => document.getElementById(id);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export const titled = (title, ...children) => [h("h2", {}, title), children];

const drawn = new Map();

// Redraws a part only if its data has changed, and keeps the focus, for a screen reader's sake.
export function draw(id, data, build) {
  const text = JSON.stringify(data);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  const part = byId(id);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(part, build());
  [...part.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
}
