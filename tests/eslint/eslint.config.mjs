import js from "@eslint/js";
import globals from "globals";

// Scripts are joined end to end, so each names what it takes from the others, and what it gives.
const OLDER = [
  "widgets/classroom/static/{page,phone,presenter}.js",
  "widgets/notebook/panel.js",
  "widgets/screens/static/screen.js",
  "widgets/server/**/{lesson,theme}.js",
];

export default [
  { ignores: OLDER },
  js.configs.recommended,
  { files: ["widgets/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["widgets/site/static/*.js", "widgets/notebook/loader.js"], languageOptions: { sourceType: "module" } },
  { files: ["widgets/site/static/{downloads,saved-hands,worker}.js"], languageOptions: { globals: globals.worker } },
  { files: ["widgets/site/node.mjs"], languageOptions: { globals: globals.node } },
];
