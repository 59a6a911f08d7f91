// The script in another site's page, and both it and the page under a proxy's path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { describe, it } from "node:test";
import { inTab, SCREENS, showsTexts, titles } from "./browser.js";
import { AWKWARD, itemsOf, library } from "./servers.js";

const PREFIX = "/lists/";

const server = createServer((asked, reply) => {
  if (asked.url.startsWith(PREFIX)) {
    const options = { method: asked.method, headers: asked.headers };
    asked.pipe(
      request(library + asked.url.slice(PREFIX.length), options, (got) =>
        got.pipe(reply.writeHead(got.statusCode, got.headers)),
      ),
    );
    return;
  }
  const attributes = [...new URL(asked.url, library).searchParams].map(
    ([name, value]) => `${name}="${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`,
  );
  reply.setHeader("Content-Type", "text/html; charset=utf-8");
  reply.end(
    `<!doctype html><style>a { color: rgb(1, 2, 3) }</style><main><script ${attributes.join(" ")} async></script></main>`,
  );
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
const site = `http://127.0.0.1:${server.address().port}`;

function embed(page, data, src = `${library}alsoread.js`) {
  const attributes = Object.entries(data).map(([name, value]) => [`data-${name}`, value]);
  return page.goto(`${site}/?${new URLSearchParams([["src", src], ...attributes])}`);
}

const links = (page) => page.locator("a").evaluateAll((all) => all.map((link) => link.href));

for (const [name, screen] of Object.entries(SCREENS)) {
  const check = (title, steps) => it(title, () => inTab(screen, [library, site], steps));

  describe(`the script on a ${name}`, () => {
    check("adds a list in the site's own styles", async (page) => {
      const items = await itemsOf("v1/books/B01/similar?top=3");
      await embed(page, { book: "B01", link: "/record/{id}", top: "3", heading: "Also <read>" });
      await showsTexts(page.locator("main .alsoread li"), titles(items));
      await showsTexts(page.locator("h2"), ["Also <read>"]);
      assert.deepEqual(
        await links(page),
        items.map((item) => `${site}/record/${item.similar_book}`),
      );
      assert.equal(
        await page
          .locator("a")
          .first()
          .evaluate((link) => getComputedStyle(link).color),
        "rgb(1, 2, 3)",
      );

      await embed(page, { list: "cart", books: '["B01","B17"]' });
      await showsTexts(page.locator("li"), titles(await itemsOf("v1/cart?book=B01&book=B17")));
      await embed(page, { list: "popular" });
      await showsTexts(page.locator("li"), titles(await itemsOf("v1/popular")));
    });

    check("keeps awkward ids and titles as text, and links only to web pages", async (page) => {
      const [book] = [...AWKWARD.keys()].slice(1);
      const items = await itemsOf(`v1/similar?book=${encodeURIComponent(book)}`);
      const ids = items.map((item) => item.similar_book);
      assert.ok(ids.includes("..") && ids.includes("javascript:alert(1)"));
      for (const [link, expected] of [
        ["/record?id={id}", ids.map((id) => `${site}/record?id=${encodeURIComponent(id)}`)],
        [
          "{id}",
          ids.filter((id) => !/^\.+$/.test(id)).map((id) => `${site}/${encodeURIComponent(id)}`),
        ],
        ["javascript:{id}", []],
      ]) {
        await embed(page, { book, link });
        await showsTexts(page.locator("li"), titles(items));
        assert.deepEqual(await links(page), expected);
      }
    });

    check("shows nothing without a list or a server", async (page) => {
      async function addsNothing(data, awaited) {
        await Promise.all([awaited, embed(page, { heading: "Also read", ...data })]);
        await page.waitForLoadState("networkidle");
        assert.equal(await page.locator("main > :not(script)").count(), 0);
      }
      const warning = () =>
        page.waitForEvent("console", (line) => line.text().startsWith("alsoread:"));
      await addsNothing({ book: "none" }, page.waitForResponse(/v1\/similar/));
      await addsNothing({ book: "B01", top: "0" }, warning());
      await page.route("**/v1/**", (route) => route.abort());
      await addsNothing({ book: "B01" }, warning());
    });
  });
}

describe("under a proxy's path", () => {
  it("the page and the script work", () =>
    inTab(SCREENS.desk, [site + PREFIX, `${site}/?`, `${site}/favicon.ico`], async (page) => {
      await page.goto(`${site}${PREFIX}#/book?id=B02`);
      await page.locator(".title").first().waitFor();
      await embed(page, { book: "B02" }, `${PREFIX}alsoread.js`);
      await showsTexts(page.locator("li"), titles(await itemsOf("v1/books/B02/similar")));
    }));
});
