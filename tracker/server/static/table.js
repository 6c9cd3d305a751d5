// The table's page, for a television.

import { byId, draw, h, titled } from "./dom.js";
import { follow } from "./live.js";
import { countdowns, entry, everyone, pairs, turnName } from "./parts.js";

const RECENT = 4;

// Nobody can scroll a television, so the order shrinks to fit, and then follows whoever acts.
function fit() {
  const order = byId("order");
  for (let size = 100; size >= 50; size -= 10) {
    order.style.fontSize = `${size}%`;
    if (order.scrollHeight <= order.clientHeight) return;
  }
  order.querySelector(".acting")?.scrollIntoView({ block: "center" });
}

follow(({ table, last_roll: roll, log }) => {
  const acting = table.order.find((turn) => turn.acting);
  const title = acting ? `${turnName(acting)} to act` : table.scene_title || table.place || "The table";
  draw("turn", title, () => title);
  const when = [table.round && `Round ${table.round}`, acting && table.scene_title, table.time];
  draw("when", when, () => when.filter(Boolean).join(" · "));
  draw("order", [table.order, table.party, table.others, table.mobs], () => everyone(table, { mostPools: 3, largestMob: 4 }));
  draw("roll", roll, () => roll && titled("Last roll", h("div", { class: "card" }, entry(roll, { kinds: ["roll", "detail"] }))));
  draw("countdowns", table.countdowns, () => table.countdowns.length && titled("Countdowns", pairs(countdowns(table))));
  const isNews = (each) => !each.is_turn || each.lines.some((line) => line.kind === "alert");
  const recent = log.filter((each) => each.headline && isNews(each) && each.number !== roll?.number).slice(0, RECENT);
  draw("recent", recent, () =>
    recent.length && titled("Lately", h("ul", { class: "rows" }, recent.map((each) => h("li", {}, entry(each, { kinds: ["alert"] }))))),
  );
  fit();
});
addEventListener("resize", fit);
