// Sending to the server, in order. What is unsent survives a reload, and a line keeps one key
// through every retry, so it can never run twice.

import { gone, link } from "./live.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 8000;
const GIVE_UP_MS = 120000;
const UNSENT = `unsent ${link.slice(-4)}`;

// With a value, keeps it. A browser may block storage, and then nothing is remembered.
export function stored(storage, name, value) {
  try {
    if (value !== undefined) window[storage].setItem(name, value);
    return window[storage].getItem(name);
  } catch (blocked) {
    return null;
  }
}

// The server's answer, or null if it is worth asking again.
export async function post(path, body) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${link}/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal: timeout.signal });
    if (response.status === 404) gone();
    return response.status === 429 || response.status > 500 ? null : await response.json();
  } catch (lost) {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (ms = RETRY_MS) => new Promise((resolve) => setTimeout(resolve, ms));

const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

// `onRetry` is told how many are held up. Gives a function that sends, and promises the answer.
export function sender(onRetry, onRefusalAfterReload) {
  const unsent = [];
  let last = Promise.resolve();
  const keep = () => stored("sessionStorage", UNSENT, JSON.stringify(unsent));

  async function deliver({ path, body, at }) {
    let answer = null;
    // A line that turned up many minutes late would be a surprise, so it is not sent for ever.
    while (Date.now() - at < GIVE_UP_MS && !(answer = await post(path, body))) {
      onRetry(unsent.length);
      await pause();
    }
    unsent.shift();
    keep();
    onRetry(0);
    return answer || { ok: false, text: "No answer came. Look in the log before you send it again." };
  }

  function queue(sent) {
    unsent.push(sent);
    keep();
    return (last = last.then(() => deliver(sent)));
  }

  for (const sent of [].concat(JSON.parse(stored("sessionStorage", UNSENT)) || []).filter((each) => each.path)) {
    queue(sent).then((answer) => answer.ok || onRefusalAfterReload(answer.text, sent.body.line));
  }
  return (path, body) => queue({ path, body: { ...body, key: newKey() }, at: Date.now() });
}
