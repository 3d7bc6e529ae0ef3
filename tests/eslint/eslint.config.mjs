import js from "@eslint/js";
import globals from "globals";

// Scripts are joined end to end, so each names what it takes from the others, and what it gives.
const OLDER = [
  "widgets/hosts/room/static/{page,presenter}.js",
  "widgets/hosts/notebook/panel.js",
  "widgets/screens/static/screen.js",
];

export default [
  { ignores: OLDER },
  js.configs.recommended,
  { files: ["widgets/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["widgets/hosts/site/static/*.js", "widgets/hosts/notebook/loader.js"], languageOptions: { sourceType: "module" } },
  { files: ["widgets/hosts/site/static/{downloads,saved-hands,worker}.js"], languageOptions: { globals: globals.worker } },
  { files: ["widgets/hosts/site/node.mjs"], languageOptions: { globals: globals.node } },
];
