import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const SCREENS = {
  desk: { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  phone: {
    viewport: { width: 360, height: 740 },
    colorScheme: "dark",
    isMobile: true,
    hasTouch: true,
  },
};

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});

/** Runs steps in a new tab. An exception, a dialog, a blocked load or a request elsewhere fails them. */
export async function inTab(screen, origins, steps) {
  const page = await browser.newPage(screen);
  const faults = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on(
    "console",
    (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
  );
  page.on(
    "request",
    (request) =>
      origins.some((origin) => request.url().startsWith(origin)) || faults.push(request.url()),
  );
  try {
    await steps(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/** Waits until the elements have these texts. */
export async function showsTexts(locator, expected) {
  for (let tries = 0; ; tries++) {
    try {
      return assert.deepEqual(await locator.allTextContents(), expected);
    } catch (error) {
      if (tries === 300) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

export const titles = (items) => items.map((item) => item.similar_book_title ?? item.book_title);
