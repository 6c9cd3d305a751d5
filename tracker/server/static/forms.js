// Drawing the steps of a form, which the server makes from a command's declaration.

import { field, isOpen, open } from "./dialog.js";
import { button, fill, h, toggle } from "./dom.js";
import { post } from "./sending.js";

const TYPING_MS = 200;
export const NO_ANSWER = "The server did not answer. Try again.";
const WORDS = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };

// Calls `ask` once typing pauses, and `show` with only the latest answer.
function whenTyped(ask, show) {
  let timer;
  let latest = 0;
  return () => {
    clearTimeout(timer);
    const mine = ++latest;
    timer = setTimeout(() => ask().then((answer) => answer && mine === latest && show(answer)), TYPING_MS);
  };
}

function blank({ key, about, takes, choices }, values, changed) {
  const set = (value, isTyped) => {
    values[key] = value;
    changed(isTyped);
  };
  const label = key.replace(/-/g, " ");
  if (takes === "flag") {
    const tick = h("input", { type: "checkbox", checked: Boolean(values[key]), onchange: () => set(tick.checked ? key : "") });
    return h("label", { class: "tick" }, tick, h("span", {}, label, " ", h("small", { class: "quiet" }, about)));
  }
  if (takes === "choice") {
    const options = [["", "–"], ...choices].map(([value, text]) => h("option", { value, selected: value === values[key] }, text));
    const select = h("select", { onchange: () => set(select.value) }, options);
    return field(label, select, about);
  }
  const kind = takes === "number" ? { type: "number" } : { ...WORDS, maxlength: 200, inputmode: takes === "amount" && "numeric" };
  const input = h("input", { ...kind, value: values[key] || "", oninput: () => set(input.value, true) });
  const take = (text) => () => set((input.value = text), true);
  return [field(label, input, about), choices.length && h("p", { class: "chips" }, choices.map(([text]) => button({ onclick: take(text) }, text)))];
}

// `send(line, screen)` sends it. `trail` has the values of each screen before this one.
export async function openForm(values, send, trail = [], from = null) {
  document.body.setAttribute("aria-busy", "true");
  const step = await post("form", { values });
  document.body.removeAttribute("aria-busy");
  if (from && !isOpen(from)) return;
  if (!step || !step.values) return from ? from.say(NO_ANSWER, true) : open("Not sent", null, { note: NO_ANSWER });
  const entered = step.values;
  const next = (more) => openForm(more, send, [...trail, entered], screen);
  const back = trail.length && (() => openForm(trail[trail.length - 1], send, trail.slice(0, -1), screen));
  const now = () => post("form", { values: entered });

  const picked = new Set();
  let isPicking = false;
  const [choices, options] = [h("div", { class: "choices" }), h("div", { class: "fields" })];

  // The choices were made for what had been entered then, so their lines are asked for again.
  async function finish(lineOf, otherwise) {
    const fresh = isStale ? await now() : shown;
    const line = fresh && lineOf(fresh);
    if (line) send(line, screen);
    else if (fresh && (fresh.asks || step.asks)) otherwise();
    else screen.say(fresh ? fresh.note || "Fill in each blank first." : NO_ANSWER, true);
  }

  function choose(word, target) {
    if (isPicking) {
      if (!picked.delete(word)) picked.add(word);
      return target.setAttribute("aria-pressed", picked.has(word));
    }
    const lineOf = (fresh) => fresh.choices.find((each) => each.values[step.asks] === word && each.line)?.line;
    const own = shown.choices.find((each) => each.values[step.asks] === word).values;
    finish(lineOf, () => next(isStale ? { ...entered, [step.asks]: word } : own));
  }

  let [shown, isStale] = [step, false];
  function show(fresh, isTyped) {
    [shown, isStale] = [fresh, false];
    screen.say(fresh.note, !fresh.line && !fresh.choices.length);
    const choice = ({ label, detail, values }) => {
      const word = values[step.asks];
      const onclick = (event) => choose(word, event.currentTarget);
      return button({ class: word ? "choice" : "choice second", "aria-pressed": picked.has(word) && "true", onclick }, h("span", {}, label), h("span", { class: "quiet" }, detail));
    };
    // What has been typed may lead to another question, which gets a screen of its own.
    const isSame = fresh.asks === step.asks;
    if (isSame) fill(choices, fresh.choices.map(choice));
    several.hidden = !(isSame && fresh.several);
    // Redrawing a field would take the keyboard away from it.
    if (!isTyped) fill(options, fresh.options.map((each) => blank(each, entered, changed)));
  }

  const refresher = (isTyped) => whenTyped(now, (fresh) => fresh.values && show(fresh, isTyped));
  const [afterTyping, afterTapping] = [refresher(true), refresher(false)];
  function changed(isTyped) {
    isStale = true;
    if (isTyped) afterTyping();
    else afterTapping();
  }

  const several = button({ class: "main second", onclick() {
    if (picked.size) return next({ ...entered, [step.asks]: [...picked].join(",") });
    isPicking = !isPicking;
    several.textContent = isPicking ? "Tap each one, then here" : "Several…";
  } }, "Several…");
  const other = h("input", { ...WORDS, maxlength: 100 });
  const onsubmit = (event) => {
    event.preventDefault();
    if (!step.asks) finish((fresh) => fresh.line, () => next({ ...entered }));
    else if (other.value.trim()) next({ ...entered, [step.asks]: other.value });
  };
  const doer = ({ label, values }) => {
    const isChosen = Object.keys(values).every((key) => values[key] === entered[key]);
    return toggle(label, isChosen, () => openForm(values, send, [], screen));
  };
  const ontoggle = () => {
    if (entered._options) return;
    entered._options = "open";
    changed();
  };
  const form = h(
    "form",
    { onsubmit },
    step.doers.length && h("div", { class: "switch", role: "group", "aria-label": "Who does it" }, step.doers.map(doer)),
    step.blanks.map((each) => blank(each, entered, changed)),
    step.options.length && h("details", { open: Boolean(entered._options), ontoggle }, h("summary", {}, "Options"), options),
    choices,
    several,
    step.other && h("div", { class: "other" }, field("Something else", other), h("button", {}, "Next")),
    !step.asks && h("button", { class: "main" }, step.title.split(":")[0]),
  );
  const screen = open(step.title, form, { back });
  show(step);
}

export function typeLine(send, start) {
  const input = h("input", { ...WORDS, autofocus: true, required: true, maxlength: 500, value: start });
  const words = h("div", { class: "chips" });
  const look = whenTyped(
    () => post("preview", { line: input.value }),
    (seen) => {
      screen.say(seen.text);
      const take = (line) => () => {
        input.value = line;
        input.focus();
        look();
      };
      fill(words, (seen.suggestions || []).map(([word, line]) => button({ onclick: take(line) }, word)));
    },
  );
  const onsubmit = (event) => {
    event.preventDefault();
    send(input.value, screen);
  };
  const parts = [field("Your line", input), words, h("button", { class: "main" }, "Send")];
  const screen = open("Type a line", h("form", { onsubmit, oninput: look }, parts));
  look();
}
