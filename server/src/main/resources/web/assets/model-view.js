// The model's age, and how well it tested.

import { health } from "./api.js";
import { h, heading } from "./dom.js";
import { notice, region } from "./region.js";

const TESTS = {
  pages: ["Items’ lists", "what someone chose next"],
  users: ["Shelves’ and users’ lists", "what people went on to choose"],
  carts: ["Carts’ lists", "what else was in the order"],
  repeats: ["Lists with repeats", "what people went on to choose, new or not"],
};

const UNITS = { day: 86400, hour: 3600, minute: 60 };

const number = (value) => value.toLocaleString("en");
const percent = (share) =>
  share.toLocaleString("en", { style: "percent", maximumFractionDigits: share < 0.1 ? 1 : 0 });
const moment = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });

function age(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= size) ?? [];
  return unit
    ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / size), unit)
    : "just now";
}

function figures(model) {
  const figure = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h(
    "dl",
    { class: "figures" },
    figure("Made", age(model.ageSeconds)),
    figure("Items", number(model.books)),
  );
}

function bar(name, share, kind) {
  const fill = h("span", { class: `fill ${kind}` });
  fill.style.width = `${100 * share}%`;
  return h(
    "div",
    { class: "bar" },
    h("span", {}, name),
    h("strong", {}, percent(share)),
    h("span", { class: "track" }, fill),
  );
}

function verdict({ recall, popularRecall }) {
  const ratio = recall / popularRecall;
  if (recall > 0 && popularRecall === 0) return "The popular list found none.";
  if (ratio >= 1.1)
    return `That is ${ratio.toFixed(ratio < 10 ? 1 : 0)} times what the popular list found.`;
  return ratio < 0.9 ? "The popular list did better." : "The popular list did about as well.";
}

function result(kind, test) {
  if (!test.fitted)
    return h(
      "p",
      {},
      "The log had too little to learn from and test on, so these lists use fixed weights.",
    );
  return [
    h(
      "p",
      {},
      `In ${number(test.cases)} tests, a list of ${test.top} found ${percent(test.recall)} of ${TESTS[kind][1]}. ${verdict(test)}`,
    ),
    bar("This model", test.recall, "model"),
    bar("The popular list", test.popularRecall, "baseline"),
  ];
}

function refusal(reload) {
  return (
    reload.outcome === "refused" &&
    notice(
      "The latest files were refused",
      `On ${moment(reload.at)} the server could not take them up, so it still serves the earlier ones. Its log says why.`,
    )
  );
}

const testsOf = (model) => Object.keys(TESTS).filter((kind) => model.tests[kind]);

export function modelSummary({ model, reload }) {
  const kind = testsOf(model).find((kind) => model.tests[kind].fitted) ?? "users";
  return [
    refusal(reload),
    h(
      "div",
      { class: "card" },
      figures(model),
      result(kind, model.tests[kind]),
      h("a", { href: "#/model" }, "See all the tests"),
    ),
  ];
}

export function modelView() {
  const details = region(async () => {
    const { model, reload } = await health();
    const reloaded =
      reload.outcome === "loaded"
        ? ` The server last took up new files on ${moment(reload.at)}.`
        : "";
    return [
      refusal(reload),
      h(
        "div",
        { class: "card" },
        figures(model),
        h("p", { class: "hint" }, `It was saved on ${moment(model.savedAt)}.${reloaded}`),
      ),
      h(
        "div",
        { class: "tests" },
        testsOf(model).map((kind) =>
          h(
            "section",
            { class: "card" },
            h("h2", {}, TESTS[kind][0]),
            result(kind, model.tests[kind]),
          ),
        ),
      ),
    ];
  });
  return {
    content: [
      heading(
        "The model",
        "To test it, some of what people chose was hidden, and then looked for in its lists. Offering everyone what is popular is the mark to beat.",
      ),
      details.node,
    ],
  };
}
