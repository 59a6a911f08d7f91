// Real replies, against the server's own /openapi.json.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { AWKWARD, library, oldModel, TOKEN } from "./servers.js";

const validator = new Validator();
const validity = await validator.validate(await (await fetch(`${library}openapi.json`)).json());
const { paths } = validator.resolveRefs();
const ajv = addFormats(new Ajv({ allowUnionTypes: true, allowMatchingProperties: true }));

const SAMPLES = {
  book: ["B01"],
  q: "austen",
  top: 3,
  exclude: ["B02"],
  among: ["B03", "B04"],
  where: ["stock>0"],
  repeats: "mixed",
};

function conforms(schema, value) {
  assert.ok(ajv.validate(schema, value), `${ajv.errorsText()} in ${JSON.stringify(value)}`);
}

/** Asks, and holds the reply to the status and to what the description says of that status. */
async function ask(
  status,
  path,
  { method = "get", values = {}, id = "B01", token = TOKEN, server = library } = {},
) {
  const url = new URL(path.replace("{id}", encodeURIComponent(id)), server);
  if (method === "get") {
    url.search = new URLSearchParams(
      Object.entries(values).flatMap(([name, all]) => [all].flat().map((value) => [name, value])),
    );
  }
  const reply = await fetch(url, {
    method,
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: method === "post" ? JSON.stringify(values) : undefined,
  });
  const text = await reply.text();
  assert.equal(reply.status, status, `${method} ${path}: ${text}`);

  const response = [404, 405].includes(status)
    ? paths["/"].get.responses.default
    : paths[path][method].responses[status];
  assert.ok(response, `${status} is not described`);
  const type = reply.headers.get("Content-Type").split(";")[0];
  assert.ok(response.content[type], `${type} is not described`);
  for (const header of Object.keys(response.headers ?? {}))
    assert.ok(reply.headers.has(header), header);
  const body = type.endsWith("json") ? JSON.parse(text) : text;
  conforms(response.content[type].schema, body);
  return body;
}

describe("the API", () => {
  it("has a valid description", () => assert.deepEqual(validity, { valid: true }));

  for (const [path, { get, post }] of Object.entries(paths)) {
    it(`answers ${path} as described`, async () => {
      await ask(405, path, { method: "delete" });
      if (!post) return void (await ask(200, path));

      const names = get.parameters.map((parameter) => parameter.name);
      const { schema } = post.requestBody.content["application/json"];
      assert.deepEqual(Object.keys(schema.properties), names);
      const id = path.includes("users") ? "R008" : "B01";
      const least = names.includes("book") ? { book: "B01" } : {};
      for (const name of names) {
        const values = name === "q" ? { q: SAMPLES.q } : { [name]: SAMPLES[name], ...least };
        conforms(schema, values);
        const got = await ask(200, path, { id, values });
        assert.notDeepEqual(got.items, [], name);
        assert.deepEqual(await ask(200, path, { id, values, method: "post" }), got);
      }

      for (const method of ["get", "post"]) {
        const unknown = Object.keys(SAMPLES).filter((name) => !names.includes(name));
        for (const name of unknown) {
          assert.equal(
            (await ask(400, path, { method, values: { ...least, [name]: SAMPLES[name] } }))
              .parameter,
            name,
          );
        }
        if (get.security) await ask(401, path, { method, token: null });
      }
      assert.equal(
        (await ask(400, path, { values: { top: 1001, ...(schema.required && least) } })).parameter,
        "top",
      );
      await ask(413, path, { method: "post", values: { book: "x".repeat(257 << 10) } });
      await ask(414, path, { values: { book: "x".repeat(9 << 10) } });
    });
  }

  it("describes awkward books, and unknown ones", async () => {
    const { items } = await ask(200, "/v1/books", {
      values: { book: [...AWKWARD.keys(), "none"] },
    });
    assert.deepEqual(
      items.map((item) => [item.book, item.title]),
      [...AWKWARD],
    );
    assert.deepEqual(await ask(200, "/v1/books/{id}/similar", { id: "none" }), { items: [] });
    await ask(200, "/v1/users/{id}/recommend", { id: "nobody" });
  });

  it("describes an old model with no lookup", async () => {
    await ask(200, "/health", { server: oldModel });
    await ask(200, "/v1/books", { server: oldModel });
    await ask(200, "/v1/popular", { server: oldModel });
    await ask(409, "/v1/cart", { server: oldModel, values: { book: "B01" } });
  });

  it("describes an unknown route", () => ask(404, "/v1/none"));
});
