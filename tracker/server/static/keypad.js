// Giving one roll of the player's own dice: its faces, its total, or neither, to have it rolled.

import { open } from "./dialog.js";
import { button, fill, h, toggle } from "./dom.js";

const DIGITS = [..."1234567890"];

// `give(faces, screen)` sends the answer.
export function askForDice({ text, note, count, may_add, keys, total }, about, give) {
  let isTotal = false;
  let faces = [];
  const shown = h("output", { class: "faces" });
  const [pad, modes] = [h("div", { class: "keypad" }), h("div", { class: "switch" })];
  const given = () => faces.filter(Boolean);
  const done = button({ class: "main", onclick: () => give(isTotal ? [`t${faces[0]}`] : given(), screen) });

  function update() {
    const needed = isTotal ? 1 : count;
    shown.textContent = faces.join(", ") || "…";
    done.disabled = given().length < needed;
    done.textContent = done.disabled && needed > 1 ? `${given().length} of ${needed} dice` : "Use this";
  }

  function key(label, change, attributes) {
    const onclick = () => {
      change();
      update();
    };
    return button({ ...attributes, onclick }, `${label}`);
  }

  // With one die, a second tap is a correction. An exploding one takes more.
  const face = (value) => key(value, () => (faces = count === 1 && !may_add ? [`${value}`] : [...faces, `${value}`]));
  const digit = (value) => key(value, () => faces.push((faces.pop() || "") + value));

  function use(wantsTotal) {
    [isTotal, faces] = [wantsTotal, []];
    const byDigit = isTotal || !keys.length;
    const erase = () => {
      const last = faces.pop();
      if (byDigit && last && (last.length > 1 || faces.length)) faces.push(last.slice(0, -1));
    };
    const nextDie = byDigit && !isTotal && (count > 1 || may_add) && key(",", () => faces.push(""), { "aria-label": "Next die" });
    fill(pad, byDigit ? DIGITS.map(digit) : keys.map(face), nextDie, key("⌫", erase, { "aria-label": "Erase" }));
    const mode = (label, each) => toggle(label, each === isTotal, () => use(each));
    fill(modes, total && [mode("Faces", false), mode(total, true)]);
    update();
  }

  const roll = button({ class: "main second", onclick: () => give([], screen) }, "Roll it for me");
  const screen = open(text, [modes, shown, pad, done, roll], { note: [about, note].filter(Boolean).join(". ") });
  use(false);
  return screen;
}
