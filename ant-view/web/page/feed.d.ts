import type * as wire from "./wire.js";

/**
 * The page's data source: the server of `antsc view`, a recording, or the playground's worker. The page never
 * simulates a round itself. A colour is 0 for red and 1 for black, and is the index into every array of two.
 */
export interface Feed {
  /** Whether the colonies' source code is available. The debugger and the charts of roles need it. */
  readonly hasSources: boolean;
  /** Waits until the status differs from `known`, and returns it. After a timeout it may return `known`. */
  status(known: wire.Status | null): Promise<wire.Status>;
  match(): Promise<wire.Match>;
  frame(round: number, ant: number | null): Promise<wire.Frame>;
  /** Returns the charts of a range of rounds, in as much detail as is available. */
  charts(window: wire.RoundRange): Promise<wire.Charts>;
  heat(request: wire.HeatRequest): Promise<wire.Heat>;
  profile(): Promise<wire.LineProfile>;
  step(request: wire.StepRequest): Promise<wire.Hit | null>;
  search(request: wire.SearchRequest): Promise<wire.Hit | null>;
  follow(request: wire.FollowRequest): Promise<wire.Followed>;
}
