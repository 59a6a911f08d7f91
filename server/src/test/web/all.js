// One process runs every check, so that they share the servers and the browser.
// ALSOREAD names the command, which is otherwise the checkout's. CHROMIUM names the browser.

import { after } from "node:test";
import "./api.js";
import "./page.js";
import "./script.js";
import { browser } from "./browser.js";
import { stopServers } from "./servers.js";

after(async () => {
  await browser.close();
  stopServers();
});
