// Joins the parts of the page, and keeps them in step with the server.

/** @import { Frame, Hit, Match } from "./api.js" */
import { readAddress, writeAddress } from "./address.js";
import { fetchMatch, fetchStatus } from "./api.js";
import { Board } from "./board.js";
import { Breakpoints } from "./breakpoints.js";
import { bind } from "./commands.js";
import { baseName, clamp, element, find, grouped } from "./dom.js";
import { showAnt } from "./inspector.js";
import { Player } from "./player.js";
import { SourcePane } from "./source.js";
import { Timeline } from "./timeline.js";

const POLL_MILLISECONDS = 300;
const NOTICE_MILLISECONDS = 2500;

const speed = find("speed", HTMLSelectElement);
const roundField = find("round", HTMLInputElement);
let match = await fetchMatch();
/** @type {number[]} */
let living = [];
let noticeTimer = 0;

const breakpoints = new Breakpoints(() => source.draw());
/** @type {SourcePane} */
const source = new SourcePane(breakpoints);
const player = new Player({
  show,
  stopped,
  stops: (ant) => breakpoints.stops(ant),
  speed: () => Number(speed.value),
});
const board = new Board((ant) => player.select(ant));
const timeline = new Timeline((round) => player.seek(round));

/** @param {Match} loaded */
function load(loaded) {
  match = loaded;
  player.rounds = match.rounds;
  roundField.max = String(match.rounds);
  const names = match.colonies.map(({ name }) => baseName(name));
  names.forEach((name, colour) => (element(`name-${colour}`).textContent = name));
  document.title = `${names.join(" v ")} · antsc`;
  element("setting").textContent = `${baseName(match.world.name)} · seed ${match.seed}`;
  source.load(match.colonies);
  breakpoints.load(match.colonies);
}

/** @param {Frame} frame */
function show(frame) {
  // Its places point into sources that are still on their way; `watch` asks again when they are here.
  if (frame.version !== match.version) return;
  const { round, food, alive } = frame.score;
  for (const [colour, { states }] of match.colonies.entries()) {
    element(`food-${colour}`).textContent = grouped(food[colour]);
    element(`facts-${colour}`).textContent = `${grouped(alive[colour])} alive · ${grouped(states)} states`;
  }
  living = frame.ants.map(({ id }) => id);
  if (document.activeElement !== roundField) roundField.value = String(round);
  element("play").ariaPressed = String(player.playing);
  board.show(match, frame, player.playing);
  timeline.show(match, round);
  showAnt(match, frame, {
    seek: (to) => player.seek(to),
    reveal: (colour, place) => source.reveal(colour, place),
  });
  source.show(frame.mind);
  writeAddress({ round, ant: frame.mind?.id ?? null });
}

/** @param {Hit} hit */
function stopped({ ant, round, died }) {
  notify(died ? `Ant ${ant} died in round ${grouped(round)}` : `Ant ${ant} is at a breakpoint`);
}

/** @param {string} text */
function notify(text) {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => element("notice").replaceChildren(), NOTICE_MILLISECONDS);
}

/** @param {string} title @param {string | null} text */
function showError(title, text) {
  element("error").hidden = text === null;
  element("error-title").textContent = title;
  // Writing the same text again would undo the reader's selection.
  if (element("error-text").textContent !== text) element("error-text").textContent = text;
}

async function watch() {
  try {
    const { version, error } = await fetchStatus();
    if (version !== match.version) {
      load(await fetchMatch());
      await player.refresh();
      notify("Reloaded");
    }
    showError("Not reloaded. This is the last match that could be played.", error);
  } catch (error) {
    showError("antsc view does not answer. Is it still running?", String(error));
  }
  setTimeout(watch, POLL_MILLISECONDS);
}

/** @param {number} to */
async function runToBreakpoint(to) {
  const stops = breakpoints.stops(player.ant);
  if (!stops) notify("Click a line number to set a breakpoint");
  else if (!(await player.runTo(to, stops)))
    notify(`No breakpoint is hit ${to === 0 ? "before" : "after"} this round`);
}

/** @param {number} to */
const stepAnt = (to) =>
  player.ant !== null && player.runTo(to, { steps: true, deaths: true, ant: player.ant });

/** @param {number} by */
function selectNeighbour(by) {
  const { ant } = player;
  const next =
    ant === null ? undefined : by > 0 ? living.find((id) => id > ant) : living.findLast((id) => id < ant);
  return player.select(next ?? living.at(by > 0 ? 0 : -1) ?? null);
}

/** @param {number} by */
const changeSpeed = (by) => (speed.selectedIndex = clamp(speed.selectedIndex + by, 0, speed.length - 1));

/** @type {(sign: number) => (event: { shiftKey: boolean }) => unknown} */
const stepRounds = (sign) => (event) => player.seek(player.round + sign * (event.shiftKey ? 100 : 1));

function goToAddress() {
  const { round, ant } = readAddress();
  player.ant = ant;
  return player.seek(round);
}

bind([
  { keys: "Space", button: "play", help: "Play or pause", run: () => player.togglePlay() },
  { keys: "ArrowRight", button: "step", help: "One round on; 100 with Shift", run: stepRounds(1) },
  { keys: "ArrowLeft", button: "back", help: "One round back; 100 with Shift", run: stepRounds(-1) },
  { keys: "Home", button: "first", help: "First round", run: () => player.seek(0) },
  { keys: "End", button: "last", help: "Last round", run: () => player.seek(match.rounds) },
  { keys: "ArrowUp", help: "Faster", run: () => changeSpeed(1) },
  { keys: "ArrowDown", help: "Slower", run: () => changeSpeed(-1) },
  { keys: ".", button: "ant-step", help: "The ant's next instruction", run: () => stepAnt(match.rounds) },
  { keys: ",", button: "ant-back", help: "The ant's previous instruction", run: () => stepAnt(0) },
  { keys: "N", button: "break-next", help: "Next breakpoint", run: () => runToBreakpoint(match.rounds) },
  { keys: "P", button: "break-back", help: "Previous breakpoint", run: () => runToBreakpoint(0) },
  { keys: "]", help: "Select the next ant", run: () => selectNeighbour(1) },
  { keys: "[", help: "Select the previous ant", run: () => selectNeighbour(-1) },
  { keys: "Escape", help: "Select no ant", run: () => player.select(null) },
  { keys: "F", button: "follow", help: "Follow the ant", run: () => board.follow(!board.following) },
  { keys: "+ =", button: "zoom-in", help: "Zoom in", run: () => board.zoom(1.5) },
  { keys: "-", button: "zoom-out", help: "Zoom out", run: () => board.zoom(1 / 1.5) },
  { keys: "0", button: "zoom-fit", help: "Show the whole world", run: () => board.fit() },
  { keys: "?", help: "This list", run: () => element("keys").togglePopover() },
]);
roundField.onchange = () => player.seek(roundField.valueAsNumber);
roundField.addEventListener("keyup", ({ key }) => key === "Enter" && roundField.blur());
window.onhashchange = goToAddress;

load(match);
await goToAddress();
await watch();
