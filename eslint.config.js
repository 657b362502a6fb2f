import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores([".venv/"]),
  // These are older than the check. Take a file off the list when you rewrite it.
  globalIgnores([
    "efslp/player/browser/{answers,curves,keys,lane,pen,player,requests,snapshot,weights}.js",
    "efslp/ui/drawing/pad.js",
  ]),
  js.configs.recommended,
  { files: ["efslp/**/*.js"], languageOptions: { globals: globals.browser } },
]);
