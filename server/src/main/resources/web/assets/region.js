// A part of a view that waits for the server: its loading, empty and error states.

import { h } from "./dom.js";

const FAILURES = {
  0: "The server did not answer",
  401: "That token was not accepted",
  409: "This model is too old for this list",
  503: "The server is busy",
};

const pending = new Set();

export function notice(title, detail, ...more) {
  return h(
    "div",
    { class: "notice" },
    h("p", {}, h("strong", {}, title)),
    h("p", {}, detail),
    more,
  );
}

function failure(error, retry) {
  const passing = !error.status || error.status >= 500;
  const node = notice(
    FAILURES[error.status] ?? "This could not be shown",
    error.message,
    passing && h("button", { type: "button", onclick: retry }, "Try again"),
  );
  node.classList.add("failure");
  node.setAttribute("role", "alert");
  return node;
}

/** Its `load` takes a function that makes the content. What was there stays until that is ready. */
export function region(first) {
  const node = h("div", { class: "region", tabindex: -1 });
  let latest;

  async function load(make) {
    if (!node.firstChild) node.append(h("p", { class: "loading" }, "Loading…"));
    node.setAttribute("aria-busy", "true");
    const content = (async () => make())().catch((error) => failure(error, () => load(make)));
    latest = content;
    pending.add(content);
    const ready = await content;
    pending.delete(content);
    // A slow answer must not replace a later one.
    if (latest !== content) return;
    const focused = node.contains(document.activeElement);
    node.replaceChildren(...[ready].flat().filter(Boolean));
    node.removeAttribute("aria-busy");
    if (focused) node.focus({ preventScroll: true });
  }

  if (first) load(first);
  return { node, load };
}

/** Resolves when no region is loading. */
export async function settled() {
  while (pending.size) await Promise.all(pending);
}
