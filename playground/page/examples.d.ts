/** The colonies that come with the playground. `build.js` replaces this name with the value from `examples.js`. */
declare const EXAMPLES: {
  /** The steps of the tutorial, in order. Links and storage refer to a step by its id. */
  steps: { id: string; colony: import("./protocol.js").Colony }[];
  /** The id of the step that opens on a first visit. */
  starter: string;
  /** The built-in colonies, weakest first. */
  opponents: import("./protocol.js").Colony[];
};
