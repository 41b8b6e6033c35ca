// The styles use nothing that a browser in .browserslistrc lacks.
const features = [
  // Without these, paper is only plainer.
  "at-rules.page",
  "properties.font-variant-emoji",
  // Each is meant for one browser, and stands in a rule of its own.
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  // Safari lacks it in a flex box. It is used in grids, which the linter cannot tell.
  "properties.align-content.flex_context.start_end",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features, partialImplementation: true } }],
    // The plugin misses these.
    "function-disallowed-list": ["light-dark", "mod", "rem", "round"],
    "max-nesting-depth": [0, { ignoreAtRules: ["keyframes"] }],
  },
};
