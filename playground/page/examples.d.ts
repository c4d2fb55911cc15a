/** The build puts them in. */
declare const EXAMPLES: {
  /** The tutorial's. */
  steps: import("./protocol.js").Colony[];
  /** The step that a first visit opens on. */
  starter: number;
  opponents: import("./protocol.js").Colony[];
};
