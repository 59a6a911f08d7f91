import { health, list } from "./api.js";
import { h, heading, section } from "./dom.js";
import { entries } from "./entries.js";
import { modelSummary } from "./model-view.js";
import { notice, region } from "./region.js";

export function popularView() {
  const popular = region(async () => {
    const items = await list("popular", { top: 20 });
    return items.length
      ? entries(items)
      : notice("Nothing is popular", "The rules leave nothing to offer.");
  });
  const model = region(async () => modelSummary(await health()));
  return {
    content: [
      heading(
        "See what goes with what",
        "Open any item to see its list, and the reason for each entry. Add a few to a shelf or a cart to see what a visitor would be offered.",
      ),
      h(
        "div",
        { class: "columns wide-first" },
        section(
          "Popular lately",
          "What is offered to someone of whom nothing is known.",
          popular.node,
        ),
        section("The model", "What all these lists come from.", model.node),
      ),
    ],
  };
}
