// One player's page.

import { showActing, spendFrom } from "./acting.js";
import { button, byId, draw, h, titled } from "./dom.js";
import { showJournal } from "./journal.js";
import { follow } from "./live.js";
import { countdowns, effects, entry, everyone, figures, gauge, health, pairs, turnName } from "./parts.js";
import { showRegister } from "./register.js";
import { sheet } from "./sheet.js";

let state;
let tab = "play";

const sheets = () => (state.own ? [state.own.character, ...state.own.belongings] : []);

function showTurn() {
  const { order, round } = state.table;
  const [acting, next] = [order.find((turn) => turn.acting), order.find((turn) => turn.next)];
  const isMine = (turn) => turn?.fighters.some(({ id }) => sheets().some(({ thing }) => thing.id === id));
  byId("turn").classList.toggle("yours", Boolean(isMine(acting)));
  const now = acting && (isMine(acting) ? "Your turn" : `${turnName(acting)} to act`);
  const then = next && (isMine(next) ? "You are next" : `Next: ${turnName(next)}`);
  draw("turn", [now, then], () => now && [h("strong", {}, now), " ", h("span", {}, then)]);
  const when = [round && `Round ${round}`, state.table.time].filter(Boolean).join(" · ");
  draw("when", when, () => when);
}

function pools(thing) {
  const tile = (pool) => {
    const inside = [h("span", { class: "quiet" }, pool.name), " ", h("strong", {}, figures(pool)), gauge(pool)];
    const onclick = spendFrom(thing.id, pool.name);
    if (!onclick) return h("div", { class: "pool" }, inside);
    const label = `${pool.name} ${figures(pool)}. Spend some`;
    return button({ class: "pool", "data-key": `${thing.id} ${pool.name}`, "aria-label": label, onclick }, inside);
  };
  const isWell = ["", "unhurt", "hurt", "badly hurt"].includes(thing.health);
  const marks = [!isWell && health(thing), ...effects(thing)].filter(Boolean);
  return [h("div", { class: "pools" }, thing.pools.map(tile)), marks.length && h("p", { class: "chips" }, marks)];
}

function show(next = state) {
  state = next;
  const { table, own, log } = state;
  const me = own?.character.thing;
  document.title = me?.name ?? "tracker";
  draw("name", document.title, () => document.title);
  showTurn();
  showActing(state);
  draw("pools", [me, state.acting.spendable], () => me && pools(me));
  draw("order", [table.order, table.party, table.others, table.mobs], () => everyone(table, { mostPools: 1, largestMob: 4, without: [me?.id] }));
  const timers = [...countdowns(table), ...(own?.coming_up ?? []).map((each) => [each.text, each.when])];
  draw("timers", timers, () => timers.length && titled("Coming up", pairs(timers)));
  draw("sheet", sheets(), () => sheets().map(sheet));
  const logged = (each) => h("li", {}, entry(each), h("span", { class: "quiet small" }, `#${each.number}`));
  draw("log", log, () => titled("Newest first", h("ol", { class: "rows log" }, log.map(logged))));
  if (tab === "journal") showJournal();
  if (tab === "register") showRegister(sheets());
}

const tabs = document.querySelectorAll("nav button");
for (const chosen of tabs) {
  chosen.addEventListener("click", () => {
    tab = chosen.dataset.tab;
    for (const each of tabs) {
      byId(each.dataset.tab).hidden = each !== chosen;
      each.setAttribute("aria-current", each === chosen ? "page" : "false");
    }
    scrollTo(0, 0);
    show();
  });
}

follow(show);
