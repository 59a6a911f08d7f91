/*
 * Puts a list after its own tag. It brings no styles, and adds nothing if there is no list.
 *
 *   <script src="https://HOST/alsoread.js" data-book="B01" data-link="/record/{id}" async></script>
 *
 * data-list     similar (the default), cart, recommend or popular
 * data-book     an id
 * data-books    several ids, as a JSON array
 * data-link     the address of an entry, with {id} for its id
 * data-top      the most entries (10)
 * data-heading  a heading, which is shown only with a list
 */
(() => {
  "use strict";

  const tag = document.currentScript;
  const { list = "similar", book, books, link, top, heading } = tag.dataset;

  function address() {
    if (!["similar", "cart", "recommend", "popular"].includes(list)) {
      throw new Error(`data-list is '${list}'. Use similar, cart, recommend or popular.`);
    }
    const url = new URL(`v1/${list}`, tag.src);
    const ids = [].concat(book ?? [], books ? JSON.parse(books) : []);
    for (const id of ids) url.searchParams.append(list === "popular" ? "exclude" : "book", id);
    if (top) url.searchParams.set("top", top);
    return url;
  }

  function linkTo(id) {
    const fill = (text) => new URL(link.split("{id}").join(text), document.baseURI);
    const url = fill(encodeURIComponent(id));
    // Browsers drop the path segments "." and "..", so such a link would lead somewhere else.
    const dropped =
      /^\.\.?$/.test(id) && url.pathname.length < fill("x".repeat(id.length)).pathname.length;
    return /^https?:$/.test(url.protocol) && !dropped ? url.href : null;
  }

  function element(name, ...children) {
    const node = document.createElement(name);
    node.append(...children);
    return node;
  }

  function entry(item) {
    const id = item.similar_book ?? item.book;
    // Library records end a title with " /".
    const title = (item.similar_book_title ?? item.book_title)?.replace(/\s+\/$/, "") || id;
    const href = link && linkTo(id);
    const label = element(href ? "a" : "span", title);
    if (href) label.href = href;
    label.dir = "auto";
    return element("li", label);
  }

  async function show() {
    const reply = await fetch(address(), { credentials: "omit" });
    const body = await reply.json();
    if (!reply.ok) throw new Error(body.detail);
    if (body.items.length === 0) return;
    const box = element("div", element("ol", ...body.items.map(entry)));
    box.className = "alsoread";
    if (heading) box.prepend(element("h2", heading));
    tag.after(box);
  }

  show().catch((error) => console.warn("alsoread:", error.message));
})();
