// Shows the colonies' names, the score and the result.

/** @import { Match, Score, Status } from "./wire.js" */
import { baseName, counted, element, grouped, isolated, setText, TEAMS } from "./dom.js";

/** @param {Match} match */
export function showMatch({ colonies, world, seed }) {
  for (const [colour, { label, name, states }] of colonies.entries()) {
    Object.assign(element(`name-${colour}`), { textContent: label, title: name });
    setText(element(`states-${colour}`), ` · ${counted(states, "state")}`);
  }
  document.title = `${colonies.map(({ label }) => label).join(" v ")} · antsc`;
  element("setting").replaceChildren(isolated(baseName(world.name)), ` · seed ${seed}`);
}

/** @type {(match: Match, score: Score) => void} */
export function showScore(match, { round, food, alive }) {
  for (const colour of TEAMS.keys()) {
    setText(element(`food-${colour}`), grouped(food[colour]));
    setText(element(`alive-${colour}`), `${grouped(alive[colour])} alive`);
  }
  if (round === match.planned) showVerdict(match, food);
  else element("verdict").replaceChildren();
}

/** @type {(match: Match, food: number[]) => void} */
function showVerdict({ colonies }, food) {
  const winner = food[0] > food[1] ? 0 : 1;
  const figures = `${grouped(food[winner])} to ${grouped(food[1 - winner])}`;
  const drawn = food[0] === food[1];
  const colour = colonies[0].label === colonies[1].label ? ` (${TEAMS[winner]})` : "";
  const name = drawn ? "" : colonies[winner].label;
  const rest = drawn ? `A draw, ${figures}` : `${colour} wins, ${figures}`;
  const verdict = element("verdict");
  verdict.className = drawn ? "" : TEAMS[winner];
  // A screen reader would announce the same text again.
  if (verdict.textContent !== name + rest) verdict.replaceChildren(isolated(name), rest);
}

/** @type {(match: Match, status: Status) => void} */
export function showProgress({ rounds, planned }, { playing }) {
  const share = playing === null ? "" : `, and playing on: ${playing}%`;
  setText(
    element("progress"),
    rounds < planned ? `${grouped(rounds)} of ${grouped(planned)} rounds${share}` : "",
  );
}
