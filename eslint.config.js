import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "output/"] },
  js.configs.recommended,
  { files: ["templates/**", "src/**"].map((folder) => `${folder}/*.js`), languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.js", "benches/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
