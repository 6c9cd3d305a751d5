// What both pages draw: gauges, fighters, countdowns and entries of the log.

import { h, titled } from "./dom.js";

export const figures = (pool) => (pool.max === null ? `${pool.value}` : `${pool.value}/${pool.max}`);

export function gauge(pool) {
  const most = pool.limit || pool.max;
  if (!most) return null;
  const share = Math.min(Math.max(pool.value / most, 0), 1);
  let tone = "";
  if (pool.limit) tone = share >= 1 ? "bad" : "warn";
  else if (pool.is_health) tone = share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad";
  const bar = h("span", { class: tone });
  bar.style.width = `${share * 100}%`;
  return h("span", { class: "gauge", "aria-hidden": "true" }, bar);
}

const chip = (text) => h("span", { class: "chip" }, text);

// An effect such as Unconscious may be the word for its bearer's health already.
const shownEffects = (thing) => thing.effects.filter(({ name, left }) => left || name.toLowerCase() !== thing.health);

export const effects = (thing) => shownEffects(thing).map((each) => chip(`${each.name} ${each.left}`.trim()));

const HEALTH = { unhurt: "good", hurt: "warn", "badly hurt": "warn" };

export const health = (thing) =>
  thing.health && h("span", { class: HEALTH[thing.health] || "bad" }, thing.health);

function fighter(thing, mostPools) {
  // Health goes last, so that it lines up down the right-hand edge.
  const pools = thing.pools.slice(0, mostPools).reverse().map((pool) =>
    h("span", { class: "figure" }, h("span", { class: "quiet" }, pool.name), " ", figures(pool), gauge(pool)),
  );
  const isTold = !pools.length || !(thing.health in HEALTH || thing.health === "near death");
  return h(
    "div",
    { class: thing.down ? "fighter down" : "fighter" },
    h("span", { class: "who" }, thing.name),
    h("span", { class: "facts" }, effects(thing), isTold && health(thing), pools),
  );
}

function tally(words) {
  const counts = new Map();
  for (const word of words.filter(Boolean)) counts.set(word, (counts.get(word) || 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`);
}

function mob(label, members) {
  const chips = tally(members.flatMap((each) => shownEffects(each).map(({ name }) => name))).map(chip);
  const words = tally(members.map((each) => each.health));
  // Each count is a span, so that a narrow row breaks only between them.
  const counts = words.map((text, n) => h("span", {}, n < words.length - 1 ? `${text}, ` : text));
  return h("div", { class: "fighter" }, h("span", { class: "who" }, label), h("span", { class: "facts" }, chips, counts));
}

export const turnName = (turn) => turn.label || turn.fighters.map((each) => each.name).join(", ");

// The turn order, and whoever is not in it. A mob of more than `largestMob` takes one row.
export function everyone(table, { mostPools, largestMob, without = [] }) {
  const row = (thing) => fighter(thing, mostPools);
  const turns = table.order.map((turn) =>
    h(
      "li",
      { class: turn.acting ? "acting" : null, "aria-current": turn.acting && "step" },
      h("span", { class: "mark" }, turn.acting ? "Now" : turn.next && "Next"),
      h("div", {}, turn.label && turn.fighters.length > largestMob ? mob(turn.label, turn.fighters) : turn.fighters.map(row)),
    ),
  );
  const list = (title, rows) => rows.length && titled(title, h("ul", { class: "rows" }, rows.map((each) => h("li", {}, each))));
  const folded = table.mobs.filter(({ ids }) => ids.length > largestMob).map(({ label, ids }) => [label, new Set(ids)]);
  const others = [
    ...table.others.filter(({ id }) => !folded.some(([, ids]) => ids.has(id))).map(row),
    ...folded.map(([label, ids]) => mob(label, table.others.filter(({ id }) => ids.has(id)))),
  ];
  const party = table.party.filter((each) => !without.includes(each.id) && (each.pools.length || !each.owner));
  return [
    turns.length && titled("Turn order", h("ol", { class: "rows order" }, turns)),
    list(turns.length ? "Also with you" : "The party", party.map(row)),
    list("Here", others),
  ];
}

export const pairs = (rows) =>
  h("dl", { class: "rows" }, rows.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, `${value}`))));

export const countdowns = (table) => table.countdowns.map((each) => [each.name, each.left]);

export function entry(told, { kinds } = {}) {
  const tone = (line) => (line.passed === null ? "" : line.passed ? "good" : "bad");
  const lines = told.lines.filter((line) => !kinds || kinds.includes(line.kind));
  const changes = lines.filter((line) => line.kind === "change").map((line) => line.text);
  return h(
    "div",
    { class: told.is_turn ? "entry turn" : "entry" },
    told.headline && h("p", { class: `headline ${tone(told.headline)}` }, told.headline.text),
    lines.filter((line) => line.kind !== "change").map((line) => h("p", { class: line.kind }, line.text)),
    changes.length && h("p", { class: "change" }, changes.join(" · ")),
  );
}
