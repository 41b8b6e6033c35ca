// The scripts use nothing that a browser in .browserslistrc lacks.
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

// Without types, an array's `map` cannot be told from an iterator's. These rules report only what is surely an iterator.
const iteratorRules = Object.keys(esX.rules).filter((name) => name.startsWith("no-iterator-prototype-"));
// The compat plugin misses these, and any other method of an element.
const newMethods = [
  "canParse",
  "checkVisibility",
  "hidePopover",
  "requestSubmit",
  "showPicker",
  "showPopover",
  "startViewTransition",
  "togglePopover",
];

export default [
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { sourceType: "script" },
    settings: { "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(iteratorRules.map((name) => [`es-x/${name}`, ["error", { aggressive: false }]])),
      "no-restricted-properties": ["error", ...newMethods.map((property) => ({ property }))],
      // Where Safari 15.4 differs from ES2022.
      "es-x/no-array-prototype-findlast-findlastindex": "off",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
  {
    // A projector is no phone, and shows its slides without full screen too.
    files: ["static/teach/projector.js"],
    settings: { polyfills: ["document.exitFullscreen", "document.fullscreenElement"] },
  },
];
