const js = require("@eslint/js");

module.exports = [
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    // Only a program calls the helpers, so functions at the top level may go unused.
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
