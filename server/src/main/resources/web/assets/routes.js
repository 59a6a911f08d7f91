// Addresses are #/VIEW?QUERY. Ids go in the query, where no character is special once it is encoded.

export function address(view, parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  return `#/${view}${pairs.length ? `?${new URLSearchParams(pairs)}` : ""}`;
}

export function currentRoute() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { view: view || "popular", parameters: new URLSearchParams(query) };
}
