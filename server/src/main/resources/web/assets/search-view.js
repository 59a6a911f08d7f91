import { search } from "./api.js";
import { announce, h, heading } from "./dom.js";
import { entries } from "./entries.js";
import { notice, region } from "./region.js";

const TOP = 30;

export async function matches(words, top, options) {
  if (!words.trim())
    return notice("Nothing to search for", "Type part of a title, an author or an id.");
  const books = await search(words, top);
  announce(`${books.length} shown.`);
  if (!books.length)
    return notice(`Nothing matches “${words}”`, "Try fewer words, or another spelling.");
  return [
    entries(
      books.map((book) => ({ book })),
      options,
    ),
    books.length === top &&
      h("p", { class: "hint more" }, `These are the first ${top}. Add a word to narrow them.`),
  ];
}

export function searchView() {
  const results = region();
  return {
    content: h(
      "div",
      { class: "narrow" },
      heading("Search", "The most chosen come first."),
      results.node,
    ),
    update: (parameters) => results.load(() => matches(parameters.get("q") ?? "", TOP)),
  };
}
