// Making a line in three taps: what kind, which one, and then at whom or go.

import { button, byId, fill, h } from "./dom.js";
import { health } from "./parts.js";
import { post } from "./sending.js";

const PREVIEW_DELAY_MS = 150;
const DOUBLE_TAP_MS = 300;
const dialog = byId("dialog");
let openedAt = 0;

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
// The second half of a double tap must not land on whatever has just appeared under the finger.
dialog.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.timeStamp - openedAt < DOUBLE_TAP_MS) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
  },
  { capture: true },
);

function open(title, ...children) {
  const close = button({ class: "plain", onclick: () => dialog.close() }, "Close");
  const heading = h("h2", { id: "dialog-title", tabindex: "-1" }, title);
  fill(dialog, h("div", { class: "sheet" }, h("div", { class: "bar" }, heading, close), children));
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? heading).focus();
  openedAt = performance.now();
}

const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

function previewer(show) {
  let timer;
  let latest = 0;
  return (line) => {
    clearTimeout(timer);
    const mine = ++latest;
    timer = setTimeout(async () => {
      const seen = await post("preview", { line }).then((r) => r.json(), () => null);
      if (seen && mine === latest) show(seen);
    }, PREVIEW_DELAY_MS);
  };
}

export function choose(group, state, send) {
  const offers = state.offers.filter((each) => each.group === group);
  if (offers.length === 1) return compose(offers[0], state, send);
  const choice = (offer) =>
    button(
      { class: "choice", onclick: () => compose(offer, state, send) },
      h("span", {}, offer.label),
      h("span", { class: "quiet" }, [offer.owner, offer.detail].filter(Boolean).join(" · ")),
    );
  open(group, h("div", { class: "choices" }, offers.map(choice)));
}

function inputFor(blank, state) {
  if (blank.takes === "stat") {
    const stats = state.own.character.stats.filter(({ value }) => typeof value === "number");
    return h("select", {}, h("option", { value: "" }, "nothing"), stats.map(({ name }) => h("option", {}, name)));
  }
  if (blank.takes === "amount") return h("input", { type: "number", inputmode: "numeric", min: 1, value: 1, required: true });
  if (blank.takes === "number") return h("input", { type: "number" });
  return h("input", { required: blank.required, autofocus: blank.required, autocapitalize: "off", maxlength: 100 });
}

function wordFor(blank, value) {
  if (!value) return "";
  if (blank.key === "+") return value.startsWith("-") ? value : `+${value}`;
  const isPhrase = blank.takes === "text" && /\s/.test(value);
  return ` ${blank.key}${isPhrase ? `"${value.replaceAll('"', "'")}"` : value}`;
}

// The player's own dice: the faces as they fell, in the order that the rules roll them.
function ownDice() {
  const input = h("input", { inputmode: "decimal", placeholder: "such as 14, 6", autocomplete: "off" });
  const faces = field("Your faces, in order", input);
  const modes = ["Tracker's dice", "My dice"].map((label, mine) => button({ onclick: () => use(mine, true) }, label));
  function use(mine, chosen) {
    localStorage.setItem("own dice", mine ? "yes" : "");
    modes.forEach((mode, place) => mode.setAttribute("aria-pressed", place === mine));
    faces.hidden = !mine;
    input.required = input.autofocus = Boolean(mine);
    if (mine && chosen) input.focus();
  }
  use(localStorage.getItem("own dice") ? 1 : 0);
  const typed = () => input.value.split(/[\s,.]+/).filter(Boolean).join(",");
  return {
    element: [h("div", { class: "switch", role: "group", "aria-label": "Whose dice" }, modes), faces],
    name: (rolls) => rolls.length && (faces.firstChild.textContent = `Your faces: ${rolls.join(", then ")}`),
    word: () => (!faces.hidden && typed() ? `dice=${typed()}` : ""),
  };
}

export function compose(offer, state, send) {
  const blanks = offer.words.filter((word) => typeof word !== "string");
  const aim = blanks.find((blank) => blank.takes === "target");
  const inputs = new Map(blanks.filter((blank) => blank !== aim).map((blank) => [blank, inputFor(blank, state)]));
  const dice = offer.rolls ? ownDice() : null;
  const line = (target, faces = dice?.word()) =>
    offer.words
      .map((word) => (typeof word === "string" ? ` ${word}` : wordFor(word, word === aim ? target : inputs.get(word).value.trim())))
      .concat(faces ? ` ${faces}` : "")
      .join("")
      .trim();
  const targets = aim ? state.targets.filter((each) => !aim.required || each.name !== state.own.character.thing.name) : [];

  // With a target still to choose, this asks about the likeliest, to learn which dice it takes.
  const status = h("p", { class: "preview quiet", role: "status", hidden: aim?.required });
  const preview = previewer((seen) => {
    status.textContent = aim && !seen.ok ? "" : seen.text;
    status.classList.toggle("bad", !seen.ok);
    dice?.name(seen.dice ?? []);
  });
  const look = () => {
    if ([...inputs.values()].every((input) => input.validity.valid)) preview(line(aim?.required ? targets[0]?.word : "", ""));
  };

  const go = targets.map((each) =>
    h("button", { class: "choice", value: each.word }, h("span", {}, each.name), health(each)),
  );
  const verb = offer.group === "Spend" ? "Spend" : offer.rolls ? "Roll" : "Do it";
  const form = h(
    "form",
    {
      oninput: look,
      // Enter in a field must not pick the first target.
      onkeydown: (event) => aim && event.key === "Enter" && event.target.matches("input") && (event.preventDefault(), event.target.blur()),
      onsubmit: (event) => {
        event.preventDefault();
        if (!dialog.open) return;
        dialog.close();
        send(line(event.submitter?.value ?? ""));
      },
    },
    h("div", { class: "fields" }, [...inputs].map(([blank, input]) => field(blank.label, input))),
    dice?.element,
    status,
    !aim?.required && h("button", { class: "main" }, aim ? `${verb} with no target` : verb),
    aim && [h("h3", {}, aim.required ? aim.label : "Or at"), h("div", { class: "choices" }, go)],
    aim && !go.length && h("p", { class: "quiet" }, "Nobody is in sight."),
  );
  const title = ["House", "Change roll"].includes(offer.group) ? offer.label : `${offer.group}: ${offer.label}`;
  open(title, form);
  look();
}

export function typeLine(send) {
  const input = h("input", { autofocus: true, required: true, autocapitalize: "off", autocomplete: "off", spellcheck: "false", maxlength: 500 });
  const status = h("p", { class: "preview quiet", role: "status" });
  const words = h("div", { class: "chips" });
  const preview = previewer((seen) => {
    status.textContent = seen.text;
    const take = (line) => () => {
      input.value = line;
      input.focus();
      preview(line);
    };
    fill(words, seen.suggestions?.map(([word, line]) => button({ onclick: take(line) }, word)));
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (!dialog.open) return;
    dialog.close();
    send(input.value);
  };
  const parts = [field("Your line", input), words, status, h("button", { class: "main" }, "Send")];
  open("Type a line", h("form", { onsubmit, oninput: () => preview(input.value) }, parts));
  preview("");
}
