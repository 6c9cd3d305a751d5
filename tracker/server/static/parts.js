// What both pages draw: gauges, fighters, countdowns and entries of the log.

import { h, titled } from "./dom.js";

export const figures = (pool) => (pool.max === null ? `${pool.value}` : `${pool.value}/${pool.max}`);

export function gauge(pool) {
  const most = pool.limit ?? pool.max;
  if (!most) return null;
  const share = Math.min(Math.max(pool.value / most, 0), 1);
  let tone = "";
  if (pool.limit) tone = share >= 1 ? "bad" : "warn";
  else if (pool.is_health) tone = share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad";
  const bar = h("span", { class: tone });
  bar.style.width = `${share * 100}%`;
  return h("span", { class: "gauge", "aria-hidden": "true" }, bar);
}

export const effects = (thing) =>
  thing.effects.map((each) => h("span", { class: "chip" }, `${each.name} ${each.left}`.trim()));

const HEALTH = { unhurt: "good", hurt: "warn", "badly hurt": "warn" };

export const health = (thing) =>
  thing.health && h("span", { class: `health ${HEALTH[thing.health] ?? "bad"}` }, thing.health);

function fighter(thing, mostPools) {
  const pools = thing.pools.slice(0, mostPools).map((pool) =>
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

function mob(turn) {
  const tally = new Map();
  for (const { health } of turn.fighters) tally.set(health, (tally.get(health) ?? 0) + 1);
  const words = [...tally].filter(([word]) => word).map(([word, count]) => `${count} ${word}`);
  // Each count is a span, so that a narrow row breaks only between them.
  const counts = words.map((text, n) => h("span", {}, n < words.length - 1 ? `${text}, ` : text));
  return h("div", { class: "fighter" }, h("span", { class: "who" }, turn.label), h("span", { class: "facts" }, counts));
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
      h("div", {}, turn.label && turn.fighters.length > largestMob ? mob(turn) : turn.fighters.map(row)),
    ),
  );
  const list = (title, things) =>
    things.length && titled(title, h("ul", { class: "rows" }, things.map((each) => h("li", {}, row(each)))));
  const party = table.party.filter((each) => !without.includes(each.id) && (each.pools.length || !each.owner));
  return [
    turns.length && titled("Turn order", h("ol", { class: "rows order" }, turns)),
    list(turns.length ? "Also with you" : "The party", party),
    list("Here", table.others),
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
    { class: "entry" },
    told.headline && h("p", { class: `headline ${tone(told.headline)}` }, told.headline.text),
    lines.filter((line) => line.kind !== "change").map((line) => h("p", { class: line.kind }, line.text)),
    changes.length && h("p", { class: "change" }, changes.join(" · ")),
  );
}
