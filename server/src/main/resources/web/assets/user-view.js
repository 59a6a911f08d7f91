// A user's list. Neither the token nor the user's id goes into the page's address or history.

import { list } from "./api.js";
import { h, heading, section } from "./dom.js";
import { entries } from "./entries.js";
import { listReasons } from "./reasons.js";
import { notice, region } from "./region.js";
import { recall, remember } from "./session.js";

const REPEATS = { never: "Leave them out", mixed: "Mix them in", only: "Show only them" };

// In memory, so that Back from an entry shows the list again and a reload forgets the user.
let asked = { user: "", repeats: "never" };

async function userList({ user, repeats }, token) {
  if (!user || !token) return notice("No user yet", "Give the token and a user’s id.");
  if (!/^[ -~]+$/.test(token))
    return notice("That is not a token", "A token has only ASCII letters, digits and signs.");
  if (/^\.\.?$/.test(user))
    return notice("A browser cannot ask for this id", "It drops “.” and “..” from an address.");
  const items = await list(`users/${encodeURIComponent(user)}/recommend`, { repeats }, token);
  if (!items.length)
    return notice(
      "Nothing to offer",
      repeats === "only"
        ? "This user has nothing to choose again."
        : "The rules leave nothing for this user.",
    );
  return [
    entries(items, { reasons: listReasons }),
    items.every((item) => item.source === "popular") &&
      h(
        "p",
        { class: "hint more" },
        "All of these are simply popular. The history may not have this user.",
      ),
  ];
}

export function userView() {
  const result = region(() => userList(asked, recall("token", "")));
  // The fields have no names, so that no submission could put them into an address.
  const token = h("input", {
    type: "password",
    required: "",
    autocomplete: "off",
    value: recall("token", ""),
  });
  const user = h("input", {
    type: "text",
    required: "",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    value: asked.user,
  });
  const choices = Object.entries(REPEATS).map(([value, label]) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name: "repeats",
        value,
        checked: value === asked.repeats,
        onchange: () => form.checkValidity() && form.requestSubmit(),
      }),
      label,
    ),
  );

  function onsubmit(event) {
    event.preventDefault();
    asked = { user: user.value, repeats: form.elements.repeats.value };
    remember("token", token.value.trim());
    result.load(() => userList(asked, token.value.trim()));
  }

  const form = h(
    "form",
    { class: "card", onsubmit },
    h("label", {}, "Token", token),
    h(
      "p",
      { class: "hint" },
      "It is ALSOREAD_TOKEN, or the one that the server printed when it started. Only this tab keeps it.",
    ),
    h("label", {}, "User’s id", user),
    h("fieldset", {}, h("legend", {}, "Items that they have had before"), choices),
    h("button", { class: "primary" }, "Show the list"),
  );

  return {
    content: [
      heading(
        "A user’s list",
        "See what one reader or customer would be offered, from their own history.",
      ),
      h(
        "div",
        { class: "columns wide-last" },
        section("Who", "A history is private, so this needs the token.", form),
        section("What they would be offered", "The likeliest comes first.", result.node),
      ),
    ],
  };
}
