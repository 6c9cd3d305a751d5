// Sending a line. It keeps one key through every retry and reload, so it can never run twice.

import { gone, link } from "./live.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 8000;
const GIVE_UP_MS = 120000;
const UNSENT = `unsent ${link.slice(-4)}`;

export const post = (path, body) =>
  fetch(`${link}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });

const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

let busy = false;

async function deliver(sent, show) {
  busy = true;
  sessionStorage.setItem(UNSENT, JSON.stringify(sent));
  show({ sending: true, text: "Sending…" });
  let answer = null;
  // A line that turned up many minutes late would be a surprise, so it is not sent for ever.
  while (!answer && Date.now() - sent.at < GIVE_UP_MS) {
    const response = await post("line", { line: sent.line, key: sent.key }).catch(() => null);
    if (response?.status === 404) return gone();
    if (response && response.status !== 429 && response.status <= 500) answer = await response.json().catch(() => null);
    if (!answer) {
      show({ sending: true, text: "Not sent yet. Trying again…" });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  sessionStorage.removeItem(UNSENT);
  busy = false;
  show(answer ?? { ok: false, text: `No answer came to: ${sent.line}\nLook in the log before you send it again.` });
}

export function send(line, show) {
  if (!busy) deliver({ line, key: newKey(), at: Date.now() }, show);
}

export function resume(show) {
  const unsent = JSON.parse(sessionStorage.getItem(UNSENT));
  if (unsent) deliver(unsent, show);
}
