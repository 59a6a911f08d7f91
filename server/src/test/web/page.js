// The page, as someone uses it.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import axe from "axe-core";
import { inTab, SCREENS, showsTexts, titles } from "./browser.js";
import { AWKWARD, AWKWARD_USER, itemsOf, library, oldModel, TOKEN } from "./servers.js";

const part = (page, name) => page.locator("section", { has: page.getByRole("heading", { name }) });
const titlesIn = (page, name) => part(page, name).locator(".title");
const hasHeading = (page, text) => showsTexts(page.locator("h1"), [text]);
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

async function isSound(page) {
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `The page is ${width} pixels wide.`);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map((fault) => `${fault.help}: ${fault.nodes[0].html}`),
    [],
  );
}

for (const [name, screen] of Object.entries(SCREENS)) {
  const check = (title, steps) => it(title, () => inTab(screen, [library, oldModel], steps));

  describe(`the page on a ${name}`, () => {
    check("leads from a search to a book and onwards by keyboard, and back", async (page) => {
      await page.goto(library);
      await showsTexts(
        titlesIn(page, "Popular lately"),
        titles(await itemsOf("v1/popular?top=20")),
      );
      await isSound(page);
      for (let i = 0; i < 3; i++) await page.keyboard.press("Tab");
      await page.keyboard.type("emma austen");
      await page.keyboard.press("Enter");
      await showsTexts(page.locator(".title"), ["Emma"]);
      await page.locator(".title").press("Enter");

      const items = await itemsOf("v1/books/B02/similar");
      await showsTexts(titlesIn(page, "People also chose"), titles(items));
      await showsTexts(titlesIn(page, "Taken together"), titles(await itemsOf("v1/cart?book=B02")));
      await showsTexts(page.locator("h1:focus"), ["Emma"]);
      const reasons = await part(page, "People also chose").locator(".reasons").allTextContents();
      assert.match(reasons[0], new RegExp(`^${items[0].shared_readers} people chose both`));
      assert.match(reasons.join(), /Same author: Jane Austen/);
      await isSound(page);

      await titlesIn(page, "People also chose").first().click();
      await hasHeading(page, items[0].similar_book_title);
      await page.goBack();
      await hasHeading(page, "Emma");
      await page.goBack();
      await showsTexts(page.locator(".title"), ["Emma"]);
      assert.equal(await page.getByRole("searchbox").inputValue(), "emma austen");
      await page.goBack();
      await part(page, "Popular lately").waitFor();
    });

    for (const [kind, route, list] of [
      ["Shelf", "recommend", "would be offered"],
      ["Cart", "cart", "goes with it"],
    ]) {
      check(`follows a ${kind.toLowerCase()} as it is built`, async (page) => {
        const showsListOf = async (query) =>
          showsTexts(titlesIn(page, list), titles(await itemsOf(`v1/${route}?${query}`)));
        await page.goto(`${library}#/book?id=B02`);
        await button(page, `${kind}: Emma`).click();
        await page.getByRole("link", { name: `${kind} 1` }).click();
        await showsListOf("book=B02");
        await page.getByRole("searchbox", { name: "Add to" }).fill("sign of the four");
        await button(page.locator(".finder"), `${kind}: The Sign of the Four`).click();
        await showsListOf("book=B02&book=B17");
        await isSound(page);
        await button(page, "Remove Emma").click();
        await showsListOf("book=B17");
        await page.goBack();
        await page.evaluate(() => sessionStorage.clear());
        await page.reload();
        await showsListOf("book=B02&book=B17");
        await page.getByRole("link", { name: "Empty the" }).click();
        await page.getByText("is empty").waitFor();
      });
    }

    check("keeps awkward ids and titles as text", async (page) => {
      for (const [id, title] of AWKWARD) {
        await page.goto(`${library}#/search?q=anon`);
        await hasHeading(page, "Search");
        await page.getByRole("link", { name: title, exact: true }).click();
        await hasHeading(page, title);
        await page.reload();
        assert.equal(await page.locator(".facts dd").last().textContent(), id);
        const items = await itemsOf(`v1/similar?book=${encodeURIComponent(id)}`);
        assert.notDeepEqual(items, []);
        await showsTexts(titlesIn(page, "People also chose"), titles(items));
        assert.equal(await page.locator("main :is(img, script, b, i)").count(), 0);
      }
      await isSound(page);
    });

    check("shows a user's list for the token, and keeps both out of the address", async (page) => {
      const route = `v1/users/${encodeURIComponent(AWKWARD_USER)}/recommend`;
      await page.goto(`${library}#/user`);
      await page.getByLabel("Token").fill("wrong");
      await page.getByLabel("User’s id").fill(AWKWARD_USER);
      await page.keyboard.press("Enter");
      await page.getByRole("alert").getByText("not accepted").waitFor();
      await page.getByLabel("Token").fill(TOKEN);
      await page.keyboard.press("Enter");
      await showsTexts(page.locator(".title"), titles(await itemsOf(route)));
      await isSound(page);
      await page.getByLabel("Show only them").check();
      await showsTexts(page.locator(".title"), ["Two dots"]);
      assert.equal(page.url(), `${library}#/user`);
      assert.equal(await page.evaluate(() => localStorage.length + document.cookie.length), 0);
    });

    check("says how old the model is and how it tested", async (page) => {
      const health = await (await fetch(`${library}health`)).json();
      await page.goto(`${library}#/model`);
      await page.getByText("Carts’ lists").waitFor();
      health.model.ageSeconds = 3 * 86400;
      health.model.tests.pages = {
        fitted: true,
        cases: 1200,
        top: 10,
        recall: 0.3,
        popularRecall: 0.1,
      };
      health.reload = { outcome: "refused", at: health.model.savedAt };
      await page.route("**/health", (route) => route.fulfill({ json: health }));
      await page.reload();
      for (const text of [
        "3 days ago",
        /1,200 tests, a list of 10 found 30% .* 3\.0 times/,
        "were refused",
      ])
        await page.getByText(text).waitFor();
      await isSound(page);
    });

    check("says what is unknown, loading or failed", async (page) => {
      for (const [address, text] of [
        [`${library}#/search?q=zzzz`, "Nothing matches"],
        [`${library}#/book?id=%`, "Nothing has the id “%”"],
        [`${library}#/constructor`, "No such page"],
        [`${oldModel}#/cart?book=B01`, "too old"],
      ]) {
        await page.goto(address);
        await page.getByText(text).waitFor();
      }
      const held = new Promise((resolve) => page.route("**/v1/popular", resolve, { times: 1 }));
      await page.goto(library);
      await part(page, "Popular lately").getByText("Loading").waitFor();
      await (await held).abort();
      await page.getByRole("alert").getByText("did not answer").waitFor();
      await button(page, "Try again").click();
      await page.locator(".title").first().waitFor();
    });
  });
}
