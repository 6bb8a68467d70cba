import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".venv*/", "crates/report/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  // A test runs in Node, and the functions that it sends to a page run in the browser.
  { files: ["tests/browser/**/*.js", "crates/report/scripts/*.js"], languageOptions: { globals: globals.node } },
];
