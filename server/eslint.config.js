import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/alsoread.js"], languageOptions: { sourceType: "script" } },
  { files: ["src/test/**"], languageOptions: { globals: globals.node } },
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Titles and ids must stay text.",
        })),
      ],
    },
  },
];
