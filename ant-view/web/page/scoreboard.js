// Shows the colonies' names, the score and the result.

/** @import { Match, Score, Status } from "./wire.js" */
import { baseName, counted, element, grouped, setText, TEAM_TITLES, TEAMS } from "./dom.js";

/** @param {Match} match */
export function showMatch({ colonies, world, seed }) {
  for (const [colour, { label, name, states }] of colonies.entries()) {
    Object.assign(element(`name-${colour}`), { textContent: label, title: name });
    setText(element(`states-${colour}`), ` · ${counted(states, "state")}`);
  }
  document.title = `${colonies.map(({ label }) => label).join(" v ")} · antsc`;
  setText(element("setting"), `${baseName(world.name)} · seed ${seed}`);
}

/** @type {(match: Match, score: Score) => void} */
export function showScore(match, { round, food, alive }) {
  for (const colour of TEAMS.keys()) {
    setText(element(`food-${colour}`), grouped(food[colour]));
    setText(element(`alive-${colour}`), `${grouped(alive[colour])} alive`);
  }
  const winner = food[0] > food[1] ? 0 : 1;
  const figures = `${grouped(food[winner])} to ${grouped(food[1 - winner])}`;
  const drawn = food[0] === food[1];
  const verdict = drawn ? `A draw, ${figures}` : `${TEAM_TITLES[winner]} wins, ${figures}`;
  element("verdict").className = drawn ? "" : TEAMS[winner];
  setText(element("verdict"), round === match.planned ? verdict : "");
}

/** @type {(match: Match, status: Status) => void} */
export function showProgress({ rounds, planned }, { playing }) {
  const share = playing === null ? "" : `, and playing on: ${playing}%`;
  setText(
    element("progress"),
    rounds < planned ? `${grouped(rounds)} of ${grouped(planned)} rounds${share}` : "",
  );
}
