// Why an entry is in its list, in words that suit a library and a shop.

import { bookLink, columnName, isMaker, titleOf } from "./books.js";
import { h } from "./dom.js";

const PLAIN = {
  related: "Tied by way of other items",
  popular: "Popular lately",
  again: "Chosen before, and likely to be again",
};

const reason = (kind, ...words) => h("span", { class: `reason ${kind}` }, words);

const joined = (nodes) =>
  nodes.map((node, i) => [i > 0 && (i === nodes.length - 1 ? " and " : ", "), node]);

function common(values, others) {
  const known = new Set(others.map((value) => value.toLowerCase()));
  return values.filter((value) => known.delete(value.toLowerCase()));
}

/** Up to two columns in which the book has a value that one of the others has, the author first. */
function sharedValues(book, others) {
  return Object.entries(book.about)
    .map(([column, values]) => [
      column,
      common(
        values,
        others.flatMap((other) => other.about[column] ?? []),
      ),
    ])
    .filter(([, values]) => values.length)
    .sort(([a], [b]) => isMaker(b) - isMaker(a))
    .slice(0, 2)
    .map(([column, values]) =>
      reason(
        "catalogue",
        `Same ${columnName(column).replace(/(?<=subject|genre|tag|author)s$/, values.length > 1 ? "s" : "")}: `,
        h("bdi", {}, values.slice(0, 2).join("; ")),
      ),
    );
}

function sharedWords(book, others) {
  const words = (of) =>
    titleOf(of)
      .toLowerCase()
      .match(/[\p{L}\p{M}]{4,}/gu) ?? [];
  const shared = common(words(book), others.flatMap(words)).slice(0, 3);
  return reason(
    "catalogue",
    shared.length ? `Alike in title: ${shared.join(", ")}` : "Described alike in the catalogue",
  );
}

/** For an entry of the list of `book`. */
export function pageReasons(item, book) {
  const shared = sharedValues(item.book, [book]);
  if (item.source === "catalogue") return shared.length ? shared : [sharedWords(item.book, [book])];
  const count = item.shared_readers;
  const people = h(
    "strong",
    {},
    `${count.toLocaleString("en")} ${count === 1 ? "person" : "people"}`,
  );
  return [
    count ? reason("readers", people, " chose both") : reason("related", PLAIN.related),
    ...shared,
  ];
}

/** For an entry of a shelf's, a cart's or a user's list. */
export function listReasons(item) {
  const because = joined(item.because.map((book) => bookLink(book)));
  if (item.source === "similar") {
    return [
      reason("readers", because.length ? ["Chosen with ", because] : "Chosen by the same people"),
    ];
  }
  if (item.source === "catalogue") {
    return [
      reason("catalogue", because.length ? ["Like ", because] : "Described alike in the catalogue"),
      ...sharedValues(item.book, item.because),
    ];
  }
  return [reason(item.source, PLAIN[item.source] ?? item.source)];
}

/** For an entry of a cart that has only `book`, which it would be idle to name each time. */
export function cartOfOneReasons(item, book) {
  return item.source === "catalogue"
    ? pageReasons(item, book)
    : listReasons({ ...item, because: [] });
}
