// Connects the parts of the page to each other, and to the `Feed` that supplies the match.

/** @import { Command } from "./commands.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Frame, Hit, Match, Status } from "./wire.js" */
import { addressProblems, noSuchAnt, onAddressChange, readAddress, writeAddress } from "./address.js";
import { Board } from "./board/board.js";
import { HeatLayer } from "./board/heat.js";
import { bindCommands } from "./commands.js";
import { Breakpoints } from "./debugger/breakpoints.js";
import { Inspector } from "./debugger/inspector.js";
import { nameLine } from "./debugger/lines.js";
import { LineShares } from "./debugger/profile.js";
import { SourcePane } from "./debugger/source.js";
import { showWarnings } from "./debugger/warnings.js";
import { checkbox, clamp, element, find, grouped } from "./dom.js";
import { notify, showError } from "./messages.js";
import { setUpPanes, isPresenting } from "./panes.js";
import { Player } from "./player.js";
import { RoundField } from "./round-field.js";
import { showMatch, showProgress, showScore } from "./scoreboard.js";
import { persistControls } from "./storage.js";
import { Timeline } from "./timeline/timeline.js";

const RETRY_MILLISECONDS = 400;

/**
 * @typedef {object} Hooks
 * @property {(player: Player) => void} [loaded] Called after a new version of the match has loaded.
 * @property {() => void} [picked] Called after the user has selected an ant on the board.
 */

/**
 * Shows a feed's match, and each later version of it.
 * @param {Feed} feed
 * @param {Hooks} hooks
 */
export const start = (feed, hooks = {}) => new App(feed, hooks).watch();

class App {
  /** @type {Match | null} */
  #match = null;
  /** @type {Frame | null} */
  #frame = null;
  #speed = find("speed", HTMLSelectElement);
  #feed;
  #hooks;

  /** @param {Feed} feed @param {Hooks} hooks */
  constructor(feed, hooks) {
    this.#hooks = hooks;
    this.#feed = feed;
    /** @param {unknown} error */
    const failed = (error) => notify(`No answer: ${error instanceof Error ? error.message : error}`);
    /** @type {Player} */
    this.player = new Player(feed, {
      changed: (jump) => this.#changed(jump),
      show: (frame) => this.#show(frame),
      stopped: (hit) => this.#announce(hit),
      failed,
      breakConditions: () => (isPresenting() ? null : this.#breakConditions()),
      speed: () => Number(this.#speed.value),
    });
    const { player } = this;
    this.roundField = new RoundField({
      seek: (round) => player.seek(round, { jump: `round ${round}` }),
      step: (rounds) => player.stepRounds(rounds),
      refuse: () => notify("A round is a whole number, such as 4000"),
    });
    this.board = new Board((ant) => {
      player.select(ant);
      hooks.picked?.();
    });
    this.heat = new HeatLayer(feed, { show: (heat) => this.board.showHeat(heat), failed });
    this.timeline = new Timeline(feed, {
      seek: (round, jump) => this.#seek(round, jump),
      pick: (round, colour, role) => this.#selectInRole(round, colour, role).catch(failed),
      settled: (window) => this.heat.showRange(window),
      failed,
    });
    this.breakpoints = new Breakpoints(feed, {
      changed: () => this.source.draw(),
      reveal: (colour, place) => this.source.reveal(colour, place),
    });
    this.shares = new LineShares(feed, { changed: () => this.source.draw(), failed });
    /** @type {SourcePane} */
    this.source = new SourcePane(this.breakpoints, this.shares);
    this.inspector = new Inspector({
      seek: (round) => this.#seek(round, `round ${round}`),
      choose: (depth) => this.source.chooseCall(depth),
    });
    bindCommands(this.#commands(), feed.hasSources);
    if (!feed.hasSources) for (const part of document.querySelectorAll(".for-sources")) part.remove();
    persistControls();
    setUpPanes();
    checkbox("present").addEventListener("change", () => this.timeline.show(player.round, isPresenting()));
    onAddressChange(() => this.#followAddress());
  }

  /** Polls the feed's status for ever, and loads the match whenever it has changed. */
  async watch() {
    /** @type {Status | null} */
    let known = null;
    for (;;) {
      try {
        /** @type {Status} */
        const status = await this.#feed.status(known);
        let match = this.#match;
        if (match?.version !== status.version || match.rounds !== status.rounds) {
          match = await this.#feed.match();
          await this.#load(match);
        }
        showProgress(match, status);
        showError("Not reloaded. This is the last match that could be played.", status.error);
        if (!known) this.player.resume();
        known = status;
      } catch (error) {
        if (known) this.player.interrupt(error);
        known = null;
        showError("antsc view does not answer. Is it still running?", String(error));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  /** @param {Match} match */
  async #load(match) {
    const isNew = match.version !== this.#match?.version;
    if (isNew) {
      if (this.#feed.hasSources) await this.#loadSources(match);
      showMatch(match);
    }
    const isFirst = !this.#match;
    this.#match = match;
    if (isFirst) Object.assign(this.player, this.#checkedAddress(match));
    const { ant } = this.player;
    if (ant !== null && ant >= countAnts(match)) {
      notify(noSuchAnt(ant, countAnts(match)));
      this.player.ant = null;
    }
    this.timeline.load(match);
    this.player.load(match);
    if (isNew) this.#hooks.loaded?.(this.player);
  }

  /** Reads the address, and tells the user of any part that the match cannot follow. @param {Match} match */
  #checkedAddress(match) {
    const problems = addressProblems(match.planned, countAnts(match));
    if (problems.length > 0) notify(problems.join(" "));
    const { round, ant } = readAddress();
    return { requestedRound: round, ant: ant !== null && ant < countAnts(match) ? ant : null };
  }

  #followAddress() {
    if (!this.#match) return;
    const { requestedRound, ant } = this.#checkedAddress(this.#match);
    this.player.seek(requestedRound, { ant });
  }

  /** @param {Match} match */
  async #loadSources({ version, colonies }) {
    const lost = await this.breakpoints.load(version, colonies);
    if (this.#match) notify(lost > 0 ? "Reloaded. A breakpoint has lost its line" : "Reloaded");
    this.shares.load(version);
    this.source.load(colonies);
    showWarnings(colonies, (colour, place) => this.source.reveal(colour, place));
  }

  /** @param {string} [jump] */
  #changed(jump) {
    const { requestedRound, round, ant, playing, linesHit } = this.player;
    element("play").ariaPressed = String(playing);
    // The address is first read when the match has loaded, and must stay as it is until then.
    if (this.#match) writeAddress({ round: requestedRound, ant }, jump);
    this.timeline.show(round, isPresenting());
    this.breakpoints.markHit(linesHit);
  }

  /** @param {Hit} hit */
  #announce({ ant, round, died, lines }) {
    if (died) return notify(`Ant ${ant} died in round ${grouped(round)}`);
    const colonies = this.#match?.colonies ?? [];
    const names = lines.map((line) => nameLine(colonies[line.colour], line));
    notify(`Ant ${ant} has hit the breakpoint${names.length > 1 ? "s" : ""} at ${names.join(" and ")}`);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const match = this.#match;
    // A frame of another version refers to sources that are not loaded. It is requested again after they load.
    if (frame.version !== match?.version) return;
    this.#frame = frame;
    showScore(match, frame.score);
    this.roundField.show(frame.score.round);
    this.board.show(match, frame, this.player.playing);
    this.inspector.show(match, frame);
    this.source.show(frame, this.player.playing);
  }

  /** @param {number} round @param {string} [jump] */
  #seek(round, jump) {
    this.roundField.discard();
    this.player.seek(round, { jump });
  }

  #breakConditions() {
    return this.#feed.hasSources ? this.breakpoints.conditions(this.player.ant) : null;
  }

  /** @param {boolean} backward */
  #runToBreakpoint(backward) {
    const stops = this.#breakConditions();
    if (!stops) return notify("Click a line number to set a breakpoint");
    this.player.runTo(stops, backward, () =>
      notify(`No breakpoint is hit ${backward ? "before" : "after"} this`),
    );
  }

  /** @param {boolean} backward */
  #selectNextAnt(backward) {
    const ants = this.#frame?.ants.map(({ id }) => id) ?? [];
    this.player.select(nextAnt(ants, this.player.ant, backward));
  }

  /**
   * Selects an ant that has a role. Each further click on the role's band selects the next such ant.
   * @type {(round: number, colour: number, role: number) => Promise<void>}
   */
  async #selectInRole(round, colour, role) {
    const { ants } = await this.#feed.frame(round, null);
    const members = ants.filter((ant) => ant.colour === colour && ant.role === role).map(({ id }) => id);
    if (members.length > 0 && this.player.round === round)
      this.player.select(nextAnt(members, this.player.ant, false));
  }

  /** @param {number} by */
  #changeSpeed(by) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + by, 0, this.#speed.length - 1);
    this.#speed.dispatchEvent(new Event("change"));
  }

  #escape() {
    if (isPresenting()) return checkbox("present").click();
    this.board.unpin();
    this.player.select(null);
  }

  /** @returns {Record<string, Command[]>} */
  #commands() {
    const { player, board, timeline } = this;
    /**
     * The directions of the four keys that pan or move the pin: up, left, down, right.
     * @type {[number, number][]}
     */
    const directions = [
      [0, -1],
      [-1, 0],
      [0, 1],
      [1, 0],
    ];
    element("ant-none").onclick = () => player.select(null);
    return {
      Time: [
        { keys: "Space", buttons: "play", help: "Play or pause", run: () => player.togglePlay() },
        {
          keys: "ArrowLeft ArrowRight",
          buttons: "back step",
          help: "One round; 100 with Shift",
          run: (event, key) => player.stepRounds([-1, 1][key] * (event.shiftKey ? 100 : 1)),
        },
        {
          keys: "Home End",
          buttons: "first last",
          help: "The first round, the last",
          run: (_, key) => this.#seek([0, Infinity][key], ["first", "last"][key]),
        },
        {
          keys: "ArrowUp ArrowDown",
          help: "Faster, slower",
          run: (_, key) => this.#changeSpeed([1, -1][key]),
        },
        {
          keys: "Z X",
          buttons: "time-in time-out",
          help: "Zoom the timeline in, out",
          run: (_, key) => timeline.zoom([3, 1 / 3][key]),
        },
      ],
      Ants: [
        {
          keys: ", .",
          needsSources: true,
          buttons: "ant-back ant-step",
          help: "The ant's previous instruction, its next",
          run: (_, key) => player.stepAnt(key === 0),
        },
        {
          keys: "P N",
          needsSources: true,
          buttons: "break-back break-next",
          help: "The previous breakpoint, the next",
          run: (_, key) => this.#runToBreakpoint(key === 0),
        },
        {
          keys: "[ ]",
          help: "Select the previous ant, the next",
          run: (_, key) => this.#selectNextAnt(key === 0),
        },
        { keys: "F", buttons: "follow", help: "Follow the ant", run: () => board.follow(!board.following) },
        { keys: "Escape", help: "Select no ant and no cell", run: () => this.#escape() },
      ],
      Board: [
        {
          keys: "+ -",
          buttons: "zoom-in zoom-out",
          help: "Zoom in, out",
          run: (_, key) => board.zoom([1.5, 1 / 1.5][key]),
        },
        { keys: "0", buttons: "zoom-fit", help: "Show the whole world", run: () => board.fit() },
        { keys: "W A S D", help: "Pan", run: (_, key) => board.pan(...directions[key]) },
        {
          keys: "I J K L",
          help: "Pin a cell and move the pin; 10 cells with Shift",
          run: (event, key) => board.movePin(...directions[key], event.shiftKey ? 10 : 1),
        },
        { keys: "Enter", help: "Select the ant on the pinned cell", run: () => board.selectPinned() },
      ],
      Page: [
        {
          keys: "M C",
          help: "Hide or show the markers' bar, the charts",
          run: (_, key) => checkbox(["show-layers", "show-charts"][key]).click(),
        },
        {
          keys: "B",
          needsSources: true,
          help: "Hide or show the debugger",
          run: () => checkbox("show-debugger").click(),
        },
        { keys: "V", help: "The presenter's mode", run: () => checkbox("present").click() },
        { keys: "?", help: "This list", run: () => element("keys").togglePopover() },
      ],
    };
  }
}

/** @param {Match} match */
const countAnts = ({ charts: { alive } }) => alive[0][0] + alive[1][0];

/**
 * Returns the id after `ant` in a sorted list, or the id before it, and wraps around at the ends.
 * @type {(ants: number[], ant: number | null, backward: boolean) => number | null}
 */
function nextAnt(ants, ant, backward) {
  const next = backward ? ants.findLast((id) => id < (ant ?? 0)) : ants.find((id) => id > (ant ?? -1));
  return next ?? ants.at(backward ? -1 : 0) ?? null;
}
