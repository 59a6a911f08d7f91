// A list of books, each with its reasons and its buttons.

import { bookLink, byline, tile } from "./books.js";
import { h } from "./dom.js";
import { KINDS, pickButton } from "./picks.js";

const pickButtons = (book) => KINDS.map((kind) => pickButton(kind, book));

/** The id tells apart editions and volumes that have one title. */
function details(book) {
  if (book.unknown) return "Not known here";
  const parts = [byline(book), book.title && book.book].filter(Boolean);
  return parts.map((part, i) => [i > 0 && " · ", h("bdi", {}, part)]);
}

export function entries(items, { reasons = () => [], actions = pickButtons } = {}) {
  const entry = (item) =>
    h(
      "li",
      { class: "entry" },
      item.rank && h("span", { class: "rank", "aria-hidden": "true" }, String(item.rank)),
      tile(item.book),
      h(
        "div",
        { class: "words" },
        bookLink(item.book, { class: "title" }),
        h("p", { class: "byline" }, details(item.book)),
        h("p", { class: "reasons" }, reasons(item)),
      ),
      h("div", { class: "actions" }, actions(item.book)),
    );
  return h("ol", { class: "entries" }, items.map(entry));
}
