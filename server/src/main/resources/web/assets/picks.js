// The books picked for the shelf and for the cart, and the buttons and links that show them.

import { titleOf } from "./books.js";
import { announce, h } from "./dom.js";
import { address, currentRoute } from "./routes.js";
import { recall, remember } from "./session.js";

export const KINDS = ["shelf", "cart"];

const picked = (kind) => recall(kind, []);

export function setPicks(kind, ids) {
  remember(kind, ids);
  showPicks();
}

export function showPicks() {
  for (const kind of KINDS) {
    const ids = picked(kind);
    const link = document.querySelector(`nav [data-view=${kind}]`);
    link.href = address(kind, { book: ids });
    link.querySelector(".count").textContent = ids.length || "";
    for (const button of document.querySelectorAll(`.pick[data-kind=${kind}]`)) {
      button.setAttribute("aria-pressed", ids.includes(button.value));
    }
  }
}

export function toggle(kind, book) {
  const had = picked(kind).includes(book.book);
  const ids = had ? picked(kind).filter((id) => id !== book.book) : [...picked(kind), book.book];
  setPicks(kind, ids);
  announce(`${titleOf(book)} was ${had ? "taken from" : "added to"} the ${kind}.`);
  // In their own view the picks are the address, so a bookmark keeps them and Back undoes a change.
  if (currentRoute().view === kind) location.hash = address(kind, { book: ids });
}

export function pickButton(kind, book) {
  const name = kind === "shelf" ? "Shelf" : "Cart";
  return h(
    "button",
    {
      type: "button",
      class: "pick",
      value: book.book,
      "data-kind": kind,
      "aria-label": `${name}: ${titleOf(book)}`,
      "aria-pressed": String(picked(kind).includes(book.book)),
      onclick: () => toggle(kind, book),
    },
    name,
  );
}
