// Shows the view that the address names. A view has `content`, and `update` if it can follow its
// parameters in place.

import { bookView } from "./book-view.js";
import { h, heading, onTyped } from "./dom.js";
import { modelView } from "./model-view.js";
import { picksView } from "./picks-view.js";
import { showPicks } from "./picks.js";
import { popularView } from "./popular-view.js";
import { settled } from "./region.js";
import { address, currentRoute } from "./routes.js";
import { searchView } from "./search-view.js";
import { userView } from "./user-view.js";

const VIEWS = new Map([
  ["popular", popularView],
  ["search", searchView],
  ["book", bookView],
  ["shelf", () => picksView("shelf")],
  ["cart", () => picksView("cart")],
  ["user", userView],
  ["model", modelView],
]);

const missingView = () => ({
  content: heading("No such page", h("a", { href: "#/" }, "Start from what is popular.")),
});

const main = document.querySelector("main");
const form = document.getElementById("search");
const field = form.elements.q;
let shown;

const focusHeading = () => main.querySelector("h1")?.focus({ preventScroll: true });

async function show(event) {
  const { view, parameters } = currentRoute();
  field.value = view === "search" ? (parameters.get("q") ?? "") : "";
  if (shown?.view === view && shown.update) return shown.update(parameters);

  const opened = (shown = { view, ...(VIEWS.get(view) ?? missingView)(parameters) });
  opened.update?.(parameters);
  main.replaceChildren(...[opened.content].flat());
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
  scrollTo(0, 0);

  await settled();
  if (shown !== opened) return;
  document.title = `${main.querySelector("h1")?.textContent ?? "Error"} · alsoread`;
  if (history.state?.scroll) scrollTo(0, history.state.scroll);
  if (event && !document.activeElement.matches("input")) focusHeading();
}

function search() {
  const target = address("search", { q: field.value });
  // One search is one step of history, however many keys it took.
  history[currentRoute().view === "search" ? "replaceState" : "pushState"](null, "", target);
  show();
}

onTyped(field, search);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
document.getElementById("skip").addEventListener("click", focusHeading);

// The browser would restore the scroll position before the lists have arrived.
history.scrollRestoration = "manual";
addEventListener("click", (event) => {
  if (event.target.closest("a")) history.replaceState({ scroll: scrollY }, "");
});
addEventListener("hashchange", show);

showPicks();
show();
