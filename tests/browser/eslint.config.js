// Paths are from the repository's root, where `run` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property }))],
    },
  },
  {
    files: ["tests/browser/**", "crates/js/**", "benches/**"],
    languageOptions: { globals: globals.node },
  },
];
