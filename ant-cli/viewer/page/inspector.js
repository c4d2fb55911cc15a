// The panel about the selected ant: where it is, what it remembers, and what it did last.

/** @import { Frame, Match, Mind, Place, Step } from "./api.js" */
/** @typedef {{ seek: (round: number) => void, reveal: (colour: number, place: Place) => void }} Links */
import { baseName, element, fillDefinitions, grouped, make, TEAMS } from "./dom.js";
import { DIRECTIONS } from "./hex.js";

/** @type {(match: Match, frame: Frame, links: Links) => void} */
export function showAnt(match, frame, links) {
  const { mind } = frame;
  element("ant").className = mind ? TEAMS[mind.colour] : "";
  element("ant-tools").hidden = element("detail").hidden = !mind;
  element("ant-name").textContent = mind
    ? `${["Red", "Black"][mind.colour]} ant ${mind.id}`
    : "No ant selected";
  element("ant-facts").textContent = mind
    ? facts(match, frame, mind).filter(Boolean).join(" · ")
    : "Click an ant to see what it is thinking, or a line number to break there.";
  if (!mind) return;

  const { files } = match.colonies[mind.colour];
  /** @param {Place | null} place */
  const where = (place) => (place ? `${baseName(files[place.file].name)}:${place.line}` : "");
  const calls = mind.calls.map(({ function: name, site }) => {
    const onclick = () => site && links.reveal(mind.colour, site);
    return make(
      "button",
      { onclick },
      make("span", { className: "what" }, name),
      make("small", {}, where(site)),
    );
  });
  fillDefinitions(element("variables"), mind.variables);
  element("calls").replaceChildren(...calls);
  element("history").replaceChildren(...mind.history.map((step) => stepRow(step, where(step.place), links)));
}

/** @type {(match: Match, frame: Frame, mind: Mind) => (string | false)[]} */
function facts(match, frame, mind) {
  const ant = frame.ants.find(({ id }) => id === mind.id);
  if (!ant) {
    const deaths = match.deaths.filter((death) => death.ant === mind.id);
    return deaths.map(({ round, x, y }) => `Died in round ${grouped(round)} at (${x}, ${y})`);
  }
  return [
    `(${ant.x}, ${ant.y})`,
    `facing ${DIRECTIONS[ant.direction]}`,
    ant.carrying && "with food",
    ant.resting > 0 && `rests ${ant.resting}`,
    `state ${mind.state}: ${mind.place ? mind.instruction : "stands still for good"}`,
  ];
}

/** @type {(step: Step, where: string, links: Links) => HTMLElement} */
function stepRow({ round, instruction, outcome }, where, links) {
  const answer = outcome === null ? "" : outcome ? "yes" : "no";
  return make(
    "button",
    { title: `${where}. Click to go back to it.`, onclick: () => links.seek(round - 1) },
    make("small", {}, grouped(round)),
    make("span", { className: "what" }, instruction),
    make("small", { className: answer }, answer),
  );
}
