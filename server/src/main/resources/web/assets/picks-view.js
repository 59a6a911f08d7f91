// The shelf and the cart: what is picked, a search to add more, and the list that follows.

import { describe, list } from "./api.js";
import { titleOf } from "./books.js";
import { h, heading, onTyped, section } from "./dom.js";
import { entries } from "./entries.js";
import { pickButton, setPicks, toggle } from "./picks.js";
import { listReasons } from "./reasons.js";
import { notice, region } from "./region.js";
import { address } from "./routes.js";
import { matches } from "./search-view.js";

const WORDS = {
  shelf: {
    route: "recommend",
    title: "Shelf",
    lead: "Stand in for a visitor: add what they have read or bought, oldest first.",
    picks: "On the shelf",
    list: "What they would be offered",
  },
  cart: {
    route: "cart",
    title: "Cart",
    lead: "Add what someone is buying or borrowing in one visit.",
    picks: "In the cart",
    list: "What goes with it",
  },
};

export function picksView(kind) {
  const words = WORDS[kind];
  const [picks, found, offered] = [region(), region(), region()];
  const actions = (book) => pickButton(kind, book);
  const remove = (book) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": `Remove ${titleOf(book)}`,
        onclick: () => toggle(kind, book),
      },
      "Remove",
    );
  const field = h("input", {
    type: "search",
    "aria-label": `Add to the ${kind}`,
    placeholder: "Find something to add",
    maxlength: 200,
  });
  onTyped(field, () =>
    found.load(() => field.value.trim() && matches(field.value, 5, { actions })),
  );

  function update(parameters) {
    const ids = [...new Set(parameters.getAll("book"))].filter(Boolean);
    setPicks(kind, ids);
    picks.load(async () => {
      if (!ids.length)
        return notice(
          `The ${kind} is empty`,
          "Find something below, or add one of the popular items.",
        );
      const book = await describe(ids);
      return [
        entries(
          ids.map((id) => ({ book: book(id) })),
          { actions: remove },
        ),
        h("p", { class: "hint more" }, h("a", { href: address(kind) }, `Empty the ${kind}`)),
      ];
    });
    offered.load(async () => {
      const items = await (ids.length ? list(words.route, { book: ids }) : list("popular", {}));
      return items.length
        ? entries(items, { reasons: listReasons, actions })
        : notice("Nothing to offer", "Nothing that the rules allow is tied to these.");
    });
  }

  return {
    content: [
      heading(words.title, words.lead),
      h(
        "div",
        { class: "columns wide-last" },
        section(
          words.picks,
          "Bookmark this page to keep it.",
          picks.node,
          h("div", { class: "finder" }, field, found.node),
        ),
        section(words.list, "It changes as you add and remove.", offered.node),
      ),
    ],
    update,
  };
}
