import viewer from "../ant-view/web/eslint.config.js";

export default [...viewer, { languageOptions: { globals: { EXAMPLES: "readonly" } } }];
