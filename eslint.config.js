import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.venv/", "scripts/clients/", "test-results/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/server/web/assets/**/*.js", "scripts/checker/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names come from strangers. Nothing is ever parsed as markup.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  // Tests run in Node and hand some functions to the browser.
  { files: ["tests/browser/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["benches/peer/**/*.js"],
    languageOptions: { globals: globals.node, sourceType: "commonjs" },
    rules: { "no-shadow": "off" },
  },
];
