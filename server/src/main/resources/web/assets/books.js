// How a book is named and pictured.

import { h } from "./dom.js";
import { address } from "./routes.js";

const MAKER = /author|creator|artist|director|brand|maker/i;

/** Library records end a title with " /". */
export const titleOf = (book) => book.title?.replace(/\s+\/$/, "") || book.book;

export const columnName = (column) => column.replaceAll("_", " ").toLowerCase();

export const isMaker = (column) => MAKER.test(column);

export function byline(book) {
  return Object.entries(book.about)
    .filter(([column]) => isMaker(column))
    .flatMap(([, values]) => values)
    .join("; ");
}

export function bookLink(book, attributes = {}) {
  return h(
    "a",
    { href: address("book", { id: book.book }), dir: "auto", ...attributes },
    titleOf(book),
  );
}

/** Stands in for a cover. Its colour follows the author, so that their books look alike in a list. */
export function tile(book) {
  const title = titleOf(book).replace(/^(the|an?|les?|la|der|die|das)\s+|^l['’]/i, "");
  const node = h(
    "span",
    { class: "tile", "aria-hidden": "true" },
    title.match(/[\p{L}\p{N}]/u)?.[0] ?? "·",
  );
  const hue = [...(byline(book) || book.book)].reduce(
    (sum, letter) => (sum * 31 + letter.codePointAt(0) * 47) % 359,
    0,
  );
  node.style.setProperty("--hue", hue);
  return node;
}
