// Real servers on 127.0.0.1: the example library with some awkward books, and a model of format 1.

import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const TOKEN = "a-token-for-the-checks";
export const AWKWARD_USER = "a/b c%é";

/** Titles by id. The same few people read all of these, and nothing else. */
export const AWKWARD = new Map([
  ['<img src=x onerror="alert(1)">', "<script>alert(1)</script> & <b>bold</b>"],
  ["a/b?c=d&e#f+g", `"Double" and 'single'`],
  ["100%2F%", "$& at 100%"],
  [".", "One dot"],
  ["..", "Two dots"],
  ["本/كتاب", "吾輩は猫である كتاب"],
  ["javascript:alert(1)", "Unbroken" + "o".repeat(90)],
]);

const root = fileURLToPath(new URL("../../../../", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "alsoread-web-"));
const children = [];

function exampleWith(name, rows) {
  const lines = rows.map(
    (row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",") + "\n",
  );
  writeFileSync(
    join(folder, name),
    readFileSync(join(root, "src/examples/library", name), "utf8") + lines.join(""),
  );
  return join(folder, name);
}

function serve(...options) {
  const child = spawn(
    process.env.ALSOREAD ?? join(root, "alsoread"),
    ["--pipeline=serve", "--host=127.0.0.1", "--port=0", ...options],
    {
      env: { ...process.env, ALSOREAD_TOKEN: TOKEN },
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  children.push(child);
  return new Promise((resolve, reject) => {
    let log = "";
    const fail = () => reject(new Error(`The server did not start:\n${log}`));
    setTimeout(fail, 300_000).unref();
    child.on("error", reject).on("close", fail);
    child.stderr.on("data", (text) => {
      log += text;
      const ready = log.match(/Serving on (\S+)\s/);
      if (ready) resolve(ready[1]);
    });
  });
}

export function stopServers() {
  for (const child of children) child.kill();
  rmSync(folder, { recursive: true, force: true });
}
process.on("exit", stopServers);

const books = [...AWKWARD].map(([id, title]) => [id, title, "<i>Anon</i>", "", "", "", "1"]);
const loans = ["X1", "X2", "X3", "X4"].flatMap((user) =>
  [...AWKWARD.keys()].map((id) => [user, id, "2025-03-01", "5"]),
);

export const [library, oldModel] = await Promise.all([
  serve(
    `--input=${exampleWith("loans.csv", [...loans, [AWKWARD_USER, "..", "2025-03-01", "5"]])}`,
    `--lookup=${exampleWith("books.csv", books)}`,
    "--lookupColumns=title,stock",
  ),
  serve(`--model=${join(root, "pipelines/src/test/resources/stored/1/model/")}`),
]);

export async function itemsOf(path, server = library) {
  const reply = await fetch(server + path, { headers: { Authorization: `Bearer ${TOKEN}` } });
  return (await reply.json()).items;
}
