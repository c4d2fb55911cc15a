import viewer from "../ant-cli/viewer/eslint.config.js";

export default [...viewer, { languageOptions: { globals: { EXAMPLES: "readonly" } } }];
