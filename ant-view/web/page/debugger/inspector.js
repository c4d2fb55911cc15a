// The panel about the selected ant: where it is, the calls that it is in, and what it did last.

/** @import { Call, Colony, Frame, Match, Mind, Step, Variable } from "../wire.js" */
import { DIRECTIONS } from "../board/hex.js";
import {
  counted,
  element,
  grouped,
  keepRows,
  make,
  moveFocusWith,
  setText,
  TEAM_TITLES,
  TEAMS,
} from "../dom.js";
import { nameLine } from "./places.js";

export class Inspector {
  /** The ant and round on show. A call stays chosen until they change. */
  #moment = "";
  #host;

  /** @param {{ seek: (round: number) => void, choose: (depth: number) => void }} host */
  constructor(host) {
    this.#host = host;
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
    const rows = keepRows(element("stack"), stack.length, (depth) => {
      const onclick = () => {
        this.#choose(depth);
        this.#host.choose(depth);
      };
      const heading = make(
        "button",
        { className: "row", onclick },
        make("span", { className: "what" }),
        make("small", {}),
      );
      const constants = make("details", {}, make("summary", {}), make("dl", { className: "constants" }));
      return make("div", { className: "call" }, heading, make("dl", { className: "variables" }), constants);
    });
    for (const [depth, call] of stack.entries()) {
      const [heading, variables, fold] = rows[depth].children;
      const constants = call.variables.filter(({ constant }) => constant);
      setTexts(heading, [
        call.function ?? (colony.table ? "(table)" : "(top level)"),
        nameLine(colony, call.place),
      ]);
      listVariables(
        variables,
        call.variables.filter(({ constant }) => !constant),
      );
      fold.toggleAttribute("hidden", constants.length === 0);
      setText(fold.children[0], counted(constants.length, "constant"));
      listVariables(fold.children[1], constants);
    }
  }

  /** Its value is the round to go back to. @param {number} index */
  #stepRow(index) {
    const cells = [make("small", {}), make("span", { className: "what" }), make("small", {})];
    const row = make("button", { className: "row", tabIndex: index === 0 ? 0 : -1 }, ...cells);
    // In play the row is about another step by the time that a click ends. A key's click has no `detail`.
    let pressed = "";
    row.onpointerdown = () => (pressed = row.value);
    row.onclick = ({ detail }) => this.#host.seek(Number(detail > 0 ? pressed : row.value));
    return row;
  }

  /** @param {Colony} colony @param {Step[]} history */
  #showHistory(colony, history) {
    const rows = keepRows(element("history"), history.length, (index) => this.#stepRow(index));
    for (const [index, { round, instruction, outcome, place }] of history.entries()) {
      const [row, answer] = [rows[index], outcome === null ? "" : outcome ? "yes" : "no"];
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

/** @type {(match: Match, frame: Frame, mind: Mind) => (string | false)[]} */
function facts(match, frame, mind) {
  const ant = frame.ants.find(({ id }) => id === mind.id);
  const instruction = mind.stack[0]?.place ? mind.instruction : "stands still for good";
  const hasSource = match.colonies[mind.colour].files.length > 0;
  if (!ant) {
    const deaths = match.deaths.filter((death) => death.ant === mind.id);
    return [
      ...deaths.map(({ round, x, y }) => `Died in round ${grouped(round)} at (${x}, ${y})`),
      hasSource &&
        (mind.state === null ? "before its first instruction" : `after state ${mind.state}: ${instruction}`),
    ];
  }
  return [
    `(${ant.x}, ${ant.y})`,
    `facing ${DIRECTIONS[ant.direction]}`,
    ant.carrying && "with food",
    ant.resting > 0 && `rests ${ant.resting}`,
    hasSource && `state ${mind.state}: ${instruction}`,
  ];
}
