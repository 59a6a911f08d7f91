// The server's routes. Addresses are relative, so that the page works under a proxy's path.

const TIMEOUT_MILLIS = 15_000;

/** A failed request. Its status is 0 if the server did not answer. */
class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

async function request(path, options) {
  let reply;
  try {
    reply = await fetch(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
  } catch {
    throw new Problem(0, "Check that it is running, and that you are connected.");
  }
  const body = await reply.json().catch(() => null);
  if (reply.ok && body) return body;
  throw new Problem(
    reply.status,
    body?.detail ?? `The server answered with status ${reply.status}.`,
  );
}

/** By POST, since a shelf may be too long for an address. */
async function itemsOf(route, parameters, token) {
  const { items } = await request(`v1/${route}`, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(parameters),
  });
  return items;
}

export const health = () => request("health");

export const search = (q, top) => itemsOf("books", { q, top });

/** Gives a function from each of these ids to its book. One that the server lacks is marked `unknown`. */
export async function describe(ids) {
  const books = ids.length ? await itemsOf("books", { book: [...new Set(ids)] }) : [];
  const known = new Map(books.map((book) => [book.book, book]));
  return (id) => known.get(id) ?? { book: id, title: null, about: {}, unknown: true };
}

/** A list's items, each with its `book` and `because` described. */
export async function list(route, parameters, token) {
  const items = await itemsOf(route, parameters, token);
  const idOf = (item) => item.similar_book ?? item.book;
  const book = await describe(items.flatMap((item) => [idOf(item), ...(item.because ?? [])]));
  return items.map((item) => ({
    ...item,
    book: book(idOf(item)),
    because: (item.because ?? []).map(book),
  }));
}
