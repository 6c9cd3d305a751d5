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

const RIGHT_TO_LEFT = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RUN = new RegExp(`([${RIGHT_TO_LEFT}](?:[^\\w${RIGHT_TO_LEFT}]*[${RIGHT_TO_LEFT}])*)`, "u");
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

// A right-to-left run is isolated, so that it cannot move the numbers beside it.
function isolated(text) {
  const bdi = (run) => Object.assign(document.createElement("bdi"), { textContent: run });
  const parts = text.replace(DIRECTION_MARKS, "").split(RUN);
  return parts.map((part, place) => (place % 2 ? bdi(part) : part)).filter(Boolean);
}

const present = (children) =>
  children
    .flat(Infinity)
    .filter(Boolean)
    .flatMap((each) => (typeof each === "string" ? isolated(each) : each));

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, children);

// One of a row of buttons, of which one is chosen.
export const toggle = (label, isChosen, onclick) => button({ "aria-pressed": `${isChosen}`, "data-key": label, onclick }, label);

export const byId = (id) => document.getElementById(id);

export function fill(element, ...children) {
  const nodes = present(children);
  element.textContent = "";
  element.append(...nodes);
}

export const titled = (title, ...children) => [h("h2", {}, title), children];

const drawn = new Map();

// Redraws a part only if its data has changed, and keeps the focus, for a screen reader's sake.
// Gives the part if it was redrawn. A page whose link has been revoked has no parts.
export function draw(id, data, build) {
  const [part, text] = [byId(id), JSON.stringify(data)];
  if (!part || drawn.get(id) === text) return null;
  drawn.set(id, text);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(part, build());
  const again = [...part.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused);
  if (again) again.focus();
  return part;
}
