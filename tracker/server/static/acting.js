// A player's buttons, and the cards that say what has come of them. The server supplies both.

import { close, isOpen, open } from "./dialog.js";
import { button, byId, fill, h } from "./dom.js";
import { NO_ANSWER, openForm, typeLine } from "./forms.js";
import { askForDice } from "./keypad.js";
import { pause, post, sender, stored } from "./sending.js";

const SETTLE_MS = 250;
const HEADINGS = { waiting: "Waiting for the GM", rolling: "Your roll", denied: "Denied", undone: "Taken back" };

const [buttons, modes] = [h("div", { class: "actions", role: "group", "aria-label": "Act" }), h("div", { class: "switch" })];
const news = h("div", { id: "news", "aria-live": "polite" });
document.body.append(news);

let acting = null;
let ownDice = Boolean(stored("localStorage", "own dice"));
let heldUp = 0;
let refusal = null;
let asked = { id: "", screen: null };

const deliver = sender(
  (count) => showNews((heldUp = count)),
  (text, line) => showNews((refusal = { text, line })),
);

// A refusal shows in the dialog that sent it, or on a card if that has closed.
async function request(path, body, screen) {
  showNews((refusal = null));
  const answer = await (screen ? screen.submit(() => deliver(path, body)) : deliver(path, body));
  if (answer && !answer.ok && !(screen && isOpen(screen))) showNews((refusal = { text: answer.text, line: body.line }));
}

const send = (line, screen) => request("line", { line, own_dice: ownDice }, screen);

function ask({ request: number, text, question }) {
  const give = (faces, screen) => request("roll", { request: number, question: question ? question.id : "", faces }, screen);
  if (question) asked = { id: `${number} ${question.id}`, screen: askForDice(question, text, give) };
  else give([]);
}

function card(state, heading, text, ...controls) {
  const [first, ...rest] = text.split("\n");
  const words = [heading && h("p", {}, heading), h("p", { class: "headline" }, first), rest.map((each) => h("p", {}, each))];
  return h("div", { class: `news ${state}` }, h("div", { class: "entry" }, words), controls);
}

const cross = (onclick) => button({ class: "plain", "aria-label": "Dismiss", onclick }, "✕");

function lineCard(each) {
  const dismiss = () => request("dismiss", { request: each.request });
  return card(
    each.state,
    HEADINGS[each.state],
    each.text,
    each.state === "rolling" && button({ class: "go", onclick: () => ask(each) }, each.question ? "Roll" : "Finish"),
    each.may_withdraw && button({ class: "plain", onclick: dismiss }, "Withdraw"),
    !["waiting", "rolling"].includes(each.state) && cross(dismiss),
  );
}

let drawn = "";
function showNews() {
  const { cards = [], due = [] } = acting || {};
  if (drawn === (drawn = JSON.stringify([cards, due, heldUp, refusal]))) return;
  const edit = refusal && refusal.line && button({ class: "plain", onclick: () => typeLine(send, refusal.line) }, "Edit");
  fill(
    news,
    due.map(([text, line]) => card("due", "", text, button({ class: "go", onclick: () => send(line) }, "Do it"))),
    heldUp && card("waiting", "", "Not sent yet. Trying again…"),
    refusal && card("denied", "", refusal.text, edit, cross(() => showNews((refusal = null)))),
    cards.map(lineCard),
  );
  document.querySelector("main").style.paddingBottom = `${news.offsetHeight}px`;
}

// A question opens by itself, once, and closes if another page has answered it.
function showQuestion() {
  const rolling = acting && acting.cards.find((each) => each.question);
  if (rolling && asked.id !== `${rolling.request} ${rolling.question.id}`) ask(rolling);
  else if (!rolling && asked.screen && isOpen(asked.screen)) close();
}

function showModes() {
  const use = (mine) => () => showModes(stored("localStorage", "own dice", (ownDice = mine) ? "yes" : ""));
  const mode = (label, mine) => button({ "aria-pressed": `${mine === ownDice}`, onclick: use(mine) }, label);
  fill(modes, mode("Tracker's dice", false), mode("My dice", true));
}

const verbButton = ({ label, values }) => button({ onclick: () => openForm(values, send) }, label);

async function showMoreVerbs() {
  const screen = open("More", null, { note: "Looking…" });
  const step = await post("form", { values: {} });
  if (!step || !step.more) return screen.say(NO_ANSWER, true);
  screen.say(step.more.length ? "" : "Nothing else applies just now.");
  fill(screen.body, h("div", { class: "choices" }, step.more.map(verbButton)));
}

let [latest, verbs] = [0, ""];
async function showVerbs() {
  const mine = ++latest;
  // Working them out costs the server more than a state does, so a run of entries asks once.
  if (verbs) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  if (mine !== latest) return;
  let step;
  while (!(step = await post("form", { values: { _usual: "only" } })) && mine === latest) await pause();
  if (mine !== latest || !step.choices || verbs === (verbs = JSON.stringify(step))) return;
  const second = (label, onclick) => button({ class: "second", onclick }, label);
  fill(buttons, step.choices.map(verbButton), second("More…", showMoreVerbs), second("Type…", () => typeLine(send, "")));
}

let standing = null;
export function showActing(state) {
  acting = state.acting;
  const why = !state.own ? "Your character is not in play just now." : acting.may_act ? "" : "The GM has made this page read-only.";
  if (why !== standing) fill(byId("acting"), why ? h("p", { class: "quiet" }, why) : [buttons, modes]);
  standing = why;
  if (!why) showVerbs();
  showNews();
  showQuestion();
}

// What a tap on a pool does, if it can be spent.
export function spendFrom(thingId, pool) {
  const [who, pools] = (acting && acting.spendable[thingId]) || ["", []];
  return pools.includes(pool) ? () => openForm({ _verb: "spend", who, pool }, send) : null;
}

showModes();
