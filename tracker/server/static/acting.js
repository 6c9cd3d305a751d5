// A player's buttons, and the cards that say what has come of them. The server supplies both.

import { close, isOpen, open } from "./dialog.js";
import { button, byId, draw, fill, h, toggle } from "./dom.js";
import { NO_ANSWER, openForm, typeLine } from "./forms.js";
import { askForDice } from "./keypad.js";
import { pause, post, sender, stored } from "./sending.js";

const SETTLE_MS = 250;
const HEADINGS = { waiting: "Waiting for the GM", rolling: "Your roll", denied: "Denied", undone: "Taken back" };

let acting = { cards: [], due: [], spendable: {} };
let ownDice = Boolean(stored("localStorage", "own dice"));
let heldUp = 0;
let refusal = null;
let asked = { id: "", screen: null };

// Sending

function showHeldUp(count) {
  heldUp = count;
  showNews();
}

function showRefusal(text, line) {
  refusal = text ? { text, line } : null;
  showNews();
}

const deliver = sender(showHeldUp, showRefusal);

// A refusal shows in the dialog that sent it, or on a card if that has closed.
async function request(path, body, screen) {
  showRefusal("");
  const answer = await (screen ? screen.submit(() => deliver(path, body)) : deliver(path, body));
  if (answer && !answer.ok && !(screen && isOpen(screen))) showRefusal(answer.text, body.line);
}

const send = (line, screen) => request("line", { line, own_dice: ownDice }, screen);

// The player's own dice

function ask({ request: number, text, question }) {
  const give = (faces, screen) => request("roll", { request: number, question: question ? question.id : "", faces }, screen);
  if (question) asked = { id: `${number} ${question.id}`, screen: askForDice(question, text, give) };
  else give([]);
}

// A question opens by itself, once, and closes if another page has answered it.
function showQuestion() {
  const rolling = acting.cards.find((each) => each.question);
  if (rolling && asked.id !== `${rolling.request} ${rolling.question.id}`) ask(rolling);
  else if (!rolling && asked.screen && isOpen(asked.screen)) close();
}

function useOwnDice(mine) {
  ownDice = mine;
  stored("localStorage", "own dice", mine ? "yes" : "");
  showWhoseDice();
}

function showWhoseDice() {
  const mode = (label, mine) => toggle(label, mine === ownDice, () => useOwnDice(mine));
  draw("whose-dice", ownDice, () => [mode("Tracker's dice", false), mode("My dice", true)]);
}

// Cards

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

function refusalCard({ text, line }) {
  const edit = line && button({ class: "plain", onclick: () => typeLine(send, line) }, "Edit");
  return card("denied", "", text, edit, cross(() => showRefusal("")));
}

const dueCard = ([text, line]) => card("due", "", text, button({ class: "go", onclick: () => send(line) }, "Do it"));

function showNews() {
  const { cards, due } = acting;
  const news = draw("news", [cards, due, heldUp, refusal], () => [
    due.map(dueCard),
    heldUp && card("waiting", "", "Not sent yet. Trying again…"),
    refusal && refusalCard(refusal),
    cards.map(lineCard),
  ]);
  if (news) document.querySelector("main").style.paddingBottom = `${news.offsetHeight}px`;
}

// Verbs

const verbButton = ({ label, values }) => button({ onclick: () => openForm(values, send) }, label);

async function showMoreVerbs() {
  const screen = open("More", null, { note: "Looking…" });
  const step = await post("form", { values: {} });
  if (!step || !step.more) return screen.say(NO_ANSWER, true);
  screen.say(step.more.length ? "" : "Nothing else applies just now.");
  fill(screen.body, h("div", { class: "choices" }, step.more.map(verbButton)));
}

let latest = 0;
async function showVerbs() {
  const mine = ++latest;
  // Working them out costs the server more than a state does, so a run of entries asks once.
  if (mine > 1) await pause(SETTLE_MS);
  if (mine !== latest) return;
  let step;
  while (!(step = await post("form", { values: { _usual: "only" } })) && mine === latest) await pause();
  if (mine !== latest || !step.choices) return;
  const second = (label, onclick) => button({ class: "second", onclick }, label);
  draw("verbs", step, () => [step.choices.map(verbButton), second("More…", showMoreVerbs), second("Type…", () => typeLine(send, ""))]);
}

export function showActing(state) {
  acting = state.acting;
  const why = !state.own ? "Your character is not in play just now." : acting.may_act ? "" : "The GM has made this page read-only.";
  draw("why-not", why, () => why);
  byId("controls").hidden = Boolean(why);
  if (!why) showVerbs();
  showWhoseDice();
  showNews();
  showQuestion();
}

// What a tap on a pool does, if it can be spent.
export function spendFrom(thingId, pool) {
  const [who, pools] = acting.spendable[thingId] || ["", []];
  return pools.includes(pool) ? () => openForm({ _verb: "spend", who, pool }, send) : null;
}
