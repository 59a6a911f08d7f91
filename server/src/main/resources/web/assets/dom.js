/** Makes an element. Strings become text, never markup, and `onclick` and the like are listeners. */
export function h(name, attributes, ...children) {
  const node = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(key, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** A view's heading. It takes the focus when the view opens. */
export function heading(title, lead) {
  return h(
    "header",
    { class: "heading" },
    h("h1", { tabindex: -1, dir: "auto" }, title),
    lead && h("p", { class: "lead" }, lead),
  );
}

export function section(title, lead, ...content) {
  return h("section", {}, h("h2", {}, title), h("p", { class: "hint" }, lead), content);
}

/** Tells a screen reader of a change that moves no focus. */
export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** Calls back once typing in the field has paused. */
export function onTyped(field, callback) {
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => document.activeElement === field && callback(), 200);
  });
}
