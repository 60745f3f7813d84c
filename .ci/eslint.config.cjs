const { configs } = require("../build/npm/node_modules/@eslint/js");

// The page's files share one scope, so tsc is the one to find names that are unknown or unused.
module.exports = [
    configs.recommended,
    { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } },
];
