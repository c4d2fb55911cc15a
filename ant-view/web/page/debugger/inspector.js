// The panel that shows the selected ant's position, call stack and last instructions.

/** @import { Call, Colony, Frame, Match, SelectedAnt, Step, Variable } from "../wire.js" */
import { DIRECTIONS } from "../board/hex.js";
import {
  counted,
  element,
  grouped,
  resizeList,
  make,
  moveFocusWith,
  setText,
  TEAM_TITLES,
  TEAMS,
} from "../dom.js";
import { isTable, nameLine, nameState } from "./lines.js";

export class Inspector {
  /** Identifies the ant and the round that are shown. The chosen call stays chosen until they change. */
  #moment = "";
  #callbacks;

  /** @param {{ seek: (round: number) => void, choose: (depth: number) => void }} callbacks */
  constructor(callbacks) {
    this.#callbacks = callbacks;
    moveFocusWith(element("history"), "ArrowUp", "ArrowDown");
    moveFocusWith(element("stack"), "ArrowUp", "ArrowDown");
  }

  /** @param {Match} match @param {Frame} frame */
  show(match, frame) {
    const { mind } = frame;
    element("ant").className = mind ? TEAMS[mind.colour] : "";
    element("ant-tools").hidden = element("detail").hidden = !mind;
    setText(element("ant-name"), mind ? `${TEAM_TITLES[mind.colour]} ant ${mind.id}` : "No ant selected");
    setText(
      element("ant-facts"),
      mind
        ? facts(match, frame, mind).filter(Boolean).join(" · ")
        : "Click an ant to see what it is thinking, or a line number to break there.",
    );
    const moment = `${frame.version} ${frame.score.round} ${mind?.id}`;
    if (mind && moment !== this.#moment) {
      this.#showStack(match.colonies[mind.colour], mind.stack);
      this.#showHistory(match.colonies[mind.colour], mind.history);
      this.#choose(0);
    }
    this.#moment = moment;
  }

  /** @param {number} chosen */
  #choose(chosen) {
    [...element("stack").children].forEach((call, depth) => (call.ariaCurrent = String(depth === chosen)));
  }

  /** @param {Colony} colony @param {Call[]} stack */
  #showStack(colony, stack) {
    const rows = resizeList(element("stack"), stack.length, (depth) => {
      const onclick = () => {
        this.#choose(depth);
        this.#callbacks.choose(depth);
      };
      const heading = make(
        "button",
        { className: "row", onclick },
        make("span", { className: "what" }),
        make("small", {}, make("bdi", { dir: "ltr" })),
      );
      const constants = make("details", {}, make("summary", {}), make("dl", { className: "constants" }));
      return make("div", { className: "call" }, heading, make("dl", { className: "variables" }), constants);
    });
    for (const [depth, call] of stack.entries()) {
      const [heading, variables, constantsSection] = rows[depth].children;
      const constants = call.variables.filter(({ constant }) => constant);
      setText(heading.children[0], call.function ?? (isTable(colony) ? "(table)" : "(top level)"));
      setText(heading.children[1].children[0], nameLine(colony, call.place));
      listVariables(
        variables,
        call.variables.filter(({ constant }) => !constant),
      );
      constantsSection.toggleAttribute("hidden", constants.length === 0);
      setText(constantsSection.children[0], counted(constants.length, "constant"));
      listVariables(constantsSection.children[1], constants);
    }
  }

  /**
   * Creates a row of the history. The button's `value` is the round that it seeks to.
   * @param {number} index
   */
  #stepRow(index) {
    const cells = [make("small", {}), make("span", { className: "what" }), make("small", {})];
    const row = make("button", { className: "row", tabIndex: index === 0 ? 0 : -1 }, ...cells);
    // During playback the row shows another step by the end of a click, so its value is read when the press begins.
    // A click that comes from the keyboard has no press, and its `detail` is 0.
    let pressed = "";
    row.onpointerdown = () => (pressed = row.value);
    row.onclick = ({ detail }) => this.#callbacks.seek(Number(detail > 0 ? pressed : row.value));
    return row;
  }

  /** @param {Colony} colony @param {Step[]} history */
  #showHistory(colony, history) {
    const rows = resizeList(element("history"), history.length, (index) => this.#stepRow(index));
    for (const [index, { round, instruction, outcome, place }] of history.entries()) {
      const row = rows[index];
      let answer = "";
      if (outcome !== null) answer = outcome ? "yes" : "no";
      setTexts(row, [grouped(round), instruction, answer]);
      row.children[2].className = answer;
      row.title = `${instruction}, at ${nameLine(colony, place)}. Click to go back to it.`;
      row.value = String(round - 1);
    }
  }
}

/** @type {(row: Element, texts: string[]) => void} */
const setTexts = (row, texts) => texts.forEach((text, index) => setText(row.children[index], text));

/** @type {(list: Element, variables: Variable[]) => void} */
function listVariables(list, variables) {
  list.replaceChildren(
    ...variables.map(({ name, value }) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
}

/**
 * Returns the phrases that describe an ant, with `false` in place of each that does not apply.
 * @type {(match: Match, frame: Frame, mind: SelectedAnt) => (string | false)[]}
 */
function facts(match, frame, mind) {
  const ant = frame.ants.find(({ id }) => id === mind.id);
  const instruction = mind.stack[0]?.place ? mind.instruction : "stands still for good";
  const { files, labels } = match.colonies[mind.colour];
  const hasSource = files.length > 0;
  const state = mind.state === null ? null : `${nameState(labels, mind.state)}: ${instruction}`;
  if (!ant) {
    const deaths = match.deaths.filter((death) => death.ant === mind.id);
    return [
      ...deaths.map(({ round, x, y }) => `Died in round ${grouped(round)} at (${x}, ${y})`),
      hasSource && (state === null ? "before its first instruction" : `after ${state}`),
    ];
  }
  return [
    `(${ant.x}, ${ant.y})`,
    `facing ${DIRECTIONS[ant.direction]}`,
    ant.carrying && "with food",
    ant.resting > 0 && `rests ${ant.resting}`,
    state ?? false,
  ];
}
