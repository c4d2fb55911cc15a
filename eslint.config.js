import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import globals from "globals";
import typescript from "typescript-eslint";

/** These properties could turn a user's text into markup. */
const MARKUP_PROPERTIES = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];
const EXTENSIONS = [".js", ".mjs", ".ts"];

export default defineConfig(
  { ignores: ["editors/vscode/dist"] },
  js.configs.recommended,
  {
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": EXTENSIONS,
      "import-x/resolver-next": [createNodeResolver({ extensions: EXTENSIONS })],
    },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP_PROPERTIES.map((property) => ({ property }))],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-relative-packages": "error",
    },
  },
  // Tests run in Node.js, but they also hold functions that they send to the browser.
  { files: ["ant-view/web/**/*.js", "playground/**/*.js"], languageOptions: { globals: globals.browser } },
  { ignores: ["**/page/**"], languageOptions: { globals: globals.node } },
  { files: ["playground/**/*.js"], languageOptions: { globals: { EXAMPLES: "readonly" } } },
  {
    files: ["editors/vscode/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
