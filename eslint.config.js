import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores([".venv/"]),
  // This is older than the check. Take it off the list when you rewrite it.
  globalIgnores(["efslp/ui/drawing/pad.js"]),
  js.configs.recommended,
  { files: ["efslp/**/*.js"], languageOptions: { globals: globals.browser } },
]);
