import type * as wire from "./wire.js";

/**
 * Where the page gets a match from. It never plays a round itself, and knows of no other source.
 * A colour is 0 for red and 1 for black, and indexes every pair.
 */
export interface Feed {
  /** Without them there is no debugger, and no chart of roles. */
  readonly hasSources: boolean;
  /** The status, as soon as it is another than `known`. It may also answer with that one. */
  status(known: wire.Status | null): Promise<wire.Status>;
  match(): Promise<wire.Match>;
  frame(round: number, ant: number | null): Promise<wire.Frame>;
  /** The charts of some rounds, in as much detail as can be had. */
  charts(window: wire.Window): Promise<wire.Charts>;
  heat(request: wire.HeatRequest): Promise<wire.Heat>;
  step(request: wire.StepRequest): Promise<wire.Hit | null>;
  search(request: wire.Search): Promise<wire.Hit | null>;
  /** Where each line is after an edit, or null if it is gone. */
  follow(edit: wire.Edit): Promise<(number | null)[]>;
}
