import { describe, list } from "./api.js";
import { byline, columnName, isMaker, tile, titleOf } from "./books.js";
import { h, heading, section } from "./dom.js";
import { entries } from "./entries.js";
import { KINDS, pickButton } from "./picks.js";
import { cartOfOneReasons, pageReasons } from "./reasons.js";
import { notice, region } from "./region.js";

function facts(book) {
  const columns = Object.entries(book.about).filter(
    ([column, values]) => values.length && !isMaker(column),
  );
  return h(
    "dl",
    { class: "facts" },
    [...columns, ["id", [book.book]]].map(([column, values]) =>
      h("div", {}, h("dt", {}, columnName(column)), h("dd", { dir: "auto" }, values.join(" · "))),
    ),
  );
}

function lists(book) {
  const similar = region(async () => {
    const items = await list("similar", { book: book.book });
    return items.length
      ? entries(items, { reasons: (item) => pageReasons(item, book) })
      : notice(
          "No list yet",
          "Too few people have chosen this, and the catalogue ties nothing to it.",
        );
  });
  const cart = region(async () => {
    const items = await list("cart", { book: book.book });
    return items.length
      ? entries(items, { reasons: (item) => cartOfOneReasons(item, book) })
      : notice("Nothing goes with it yet", "A cart with only this would get no list.");
  });
  return h(
    "div",
    { class: "columns wide-first" },
    section("People also chose", "The list for this item’s own page.", similar.node),
    section("Taken together", "The list for a cart with only this in it.", cart.node),
  );
}

export function bookView(parameters) {
  const id = parameters.get("id");
  const page = region(async () => {
    const book = id && (await describe([id]))(id);
    if (!book || book.unknown) {
      return [
        heading("Not known here"),
        notice(`Nothing has the id “${id ?? ""}”`, "Search for it by title or author instead."),
      ];
    }
    return [
      h(
        "div",
        { class: "book" },
        tile(book),
        h(
          "div",
          {},
          heading(titleOf(book), byline(book)),
          facts(book),
          h(
            "div",
            { class: "actions" },
            KINDS.map((kind) => pickButton(kind, book)),
          ),
        ),
      ),
      lists(book),
    ];
  });
  return { content: page.node };
}
