// "Where did it go?": one pool's balance over time, what it went on, and its rows.

import { draw, h, svg, titled, toggle } from "./dom.js";
import { latestOnly } from "./live.js";
import { pairs } from "./parts.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 130, 34, 10];
const signed = (n) => (n > 0 ? `+${n}` : `${n}`.replace("-", "−"));

let chosen = null;
const read = latestOnly("register");

function chart(rows, pool) {
  const balances = [rows[0].balance - rows[0].change, ...rows.map((row) => row.balance)];
  const [low, high] = [Math.min(0, ...balances), Math.max(1, ...balances)];
  const x = (place) => LEFT + (place / balances.length) * (WIDTH - LEFT);
  const y = (value) => EDGE + ((high - value) / (high - low)) * (HEIGHT - 2 * EDGE);
  const steps = `M${LEFT} ${y(balances[0])}${balances.map((value, place) => `V${y(value)}H${x(place + 1)}`).join("")}`;
  const label = `${pool} went from ${balances[0]} to ${balances.at(-1)} in ${rows.length} changes`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [low, high].map((value) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(value)}H${WIDTH}` }),
      svg("text", { x: LEFT - 6, y: y(value) + 4 }, `${value}`),
    ]),
    svg("path", { class: "area", d: `${steps}V${y(0)}H${LEFT}Z` }),
    svg("path", { class: "line", d: steps }),
  );
}

function account(found, { pool, isHarm }) {
  const head = h("tr", {}, ["What", "Change", "Left"].map((name) => h("th", { scope: "col" }, name)));
  const rows = [...found.rows].reverse().map((row) =>
    h(
      "tr",
      {},
      h("td", {}, row.reason, h("span", { class: "quiet small" }, `#${row.entry} · ${row.time}`)),
      h("td", { class: (isHarm ? -row.change : row.change) > 0 ? "good" : null }, signed(row.change)),
      h("td", {}, `${row.balance}`),
    ),
  );
  return [
    h("div", { class: "card" }, h("p", {}, found.sum_up), rows.length && chart(found.rows, pool)),
    found.spent_on.length && titled("It went on", pairs(found.spent_on)),
    rows.length && titled("Latest changes", h("table", { class: "card" }, h("thead", {}, head), h("tbody", {}, rows))),
    found.headings.length && titled("In all", pairs(found.headings.map(([name, n]) => [name, signed(n)]))),
  ];
}

export function showRegister(sheets) {
  const accounts = sheets.flatMap(({ thing }, place) =>
    [...thing.pools, ...thing.items].map((pool) => ({
      who: thing.id,
      pool: pool.name,
      label: place ? `${thing.name} ${pool.name}` : pool.name,
      isUsed: !pool.is_health && pool.value !== pool.max,
      // Stress and its like count harm, so a rise is not good news.
      isHarm: pool.limit !== null,
    })),
  );
  const shown = accounts.find((each) => each.label === chosen) ?? accounts.find((each) => each.isUsed) ?? accounts[0];
  const pick = ({ label }) => {
    const onclick = () => {
      chosen = label;
      showRegister(sheets);
    };
    return toggle(label, label === shown.label, onclick);
  };
  draw("accounts", [accounts, shown], () => titled("Where did it go?", h("div", { class: "chips" }, accounts.map(pick))));
  if (!shown) return draw("account", null, () => h("p", { class: "quiet" }, "You have no pools yet."));
  read({ who: shown.who, pool: shown.pool }, (found) =>
    draw("account", [found], () => (found ? account(found, shown) : h("p", { class: "quiet" }, "The register cannot be reached just now."))),
  );
}
