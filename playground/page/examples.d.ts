/** The colonies that come with the playground. `build.js` replaces this name with the value from `examples.js`. */
declare const EXAMPLES: {
  /** The steps of the tutorial, in order. */
  steps: import("./protocol.js").Colony[];
  /** The index of the step that opens on a first visit. */
  starter: number;
  /** The built-in colonies, weakest first. */
  opponents: import("./protocol.js").Colony[];
};
