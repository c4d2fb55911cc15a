// The world on its canvas: zoom, pan, hover and the choice of an ant.

/** @import { Ant, Frame, Match, Point } from "./api.js" */
import { Camera } from "./camera.js";
import { element, find, freshContext, pointer, TEAMS } from "./dom.js";
import { cellAt, centre, distance, toward } from "./hex.js";
import { paintMarkers, readStyle } from "./markers.js";
import {
  paintAnt,
  paintCoveredFood,
  paintDeath,
  paintFood,
  paintPath,
  paintSelection,
  paintTerrain,
  setFont,
} from "./paint.js";

const MOVE_ROUNDS = 15;
/** How long a cross stays where an ant died. */
const MOURNING_ROUNDS = 500;
/** How far, in pixels, a click may stray before it is a drag. */
const SLIP = 4;
const TERRAIN_NAMES = new Map([
  ["#", "rock"],
  ["+", "red hill"],
  ["-", "black hill"],
]);

export class Board {
  #canvas = find("board", HTMLCanvasElement);
  #form = find("markers", HTMLFormElement);
  camera = new Camera(this.#canvas);
  /** @type {{ match: Match, frame: Frame, playing: boolean } | null} */
  #scene = null;
  /** @type {Point | null} */
  #hover = null;
  /** @type {{ last: Point, moved: boolean } | null} */
  #press = null;
  #following = false;
  #onSelect;

  /** @param {(ant: number | null) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press = { last: pointer(event), moved: false };
    };
    canvas.onpointermove = (event) => this.#move(pointer(event));
    canvas.onpointerup = (event) => this.#release(pointer(event));
    canvas.onpointerleave = () => this.#move(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), pointer(event));
    };
    this.#form.oninput = () => this.#draw();
    this.#form.onsubmit = (event) => event.preventDefault();
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /** @param {Match} match @param {Frame} frame @param {boolean} playing */
  show(match, frame, playing) {
    this.#scene = { match, frame, playing };
    this.#draw();
  }

  get following() {
    return this.#following;
  }

  /** @param {boolean} following */
  follow(following) {
    this.#following = following;
    element("follow").ariaPressed = String(following);
    this.#draw();
  }

  /** @param {number} factor @param {Point} [pixel] */
  zoom(factor, pixel) {
    this.camera.zoom(factor, pixel);
    this.#draw();
  }

  fit() {
    this.camera.fitted = true;
    this.follow(false);
  }

  /** @param {Point | null} pixel */
  #move(pixel) {
    this.#hover = pixel;
    const press = this.#press;
    if (pixel && press && (press.moved || distance(press.last, pixel) > SLIP)) {
      this.camera.drag(press.last, pixel);
      this.#press = { last: pixel, moved: true };
      this.follow(false);
    }
    this.#describeCell();
  }

  /** @param {Point} pixel */
  #release(pixel) {
    if (this.#press?.moved === false) this.#onSelect(this.#antNear(pixel)?.id ?? null);
    this.#press = null;
  }

  /** Where an ant is drawn. In play it glides to its cell while it rests; paused, it is where it really is. @param {Ant} ant */
  #spot(ant) {
    return toward(centre(ant), ant.direction, this.#scene?.playing ? -ant.resting / MOVE_ROUNDS : 0);
  }

  /** The nearest ant within a cell or a fingertip of a pixel. @param {Point} pixel */
  #antNear(pixel) {
    const point = this.camera.toPlane(pixel);
    /** @param {Ant} ant */
    const away = (ant) => distance(this.#spot(ant), point);
    const near = this.#scene?.frame.ants.filter((ant) => away(ant) < Math.max(0.55, 10 / this.camera.scale));
    return near?.sort((a, b) => away(a) - away(b)).at(0);
  }

  #draw() {
    if (!this.#scene) return;
    const { match, frame } = this.#scene;
    const { camera } = this;
    const selected = frame.ants.find((ant) => ant.id === frame.mind?.id);
    const path = frame.mind?.path.map(centre) ?? [];
    if (selected) path.splice(-1, 1, this.#spot(selected));
    const focus = path.at(-1);
    if (camera.fitted) camera.fit(match.world);
    if (focus && this.#following) camera.lookAt(focus);

    const { left, top, right, bottom } = camera.visible(match.world);
    /** @type {(x: number, y: number) => boolean} */
    const seen = (x, y) => x >= left && x <= right && y >= top && y <= bottom;
    const cells = frame.cells.filter(([x, y]) => seen(x, y));
    const context = freshContext(this.#canvas);
    camera.apply(context);
    setFont(context);
    paintTerrain(context, match.world, camera);
    paintPath(context, path, camera.scale);
    paintMarkers(context, cells, readStyle(this.#form), camera.scale);
    paintFood(context, cells, camera.scale);
    for (const death of match.deaths) {
      const age = frame.score.round - death.round;
      if (age >= 0 && age < MOURNING_ROUNDS) paintDeath(context, death);
    }
    for (const ant of frame.ants)
      if (seen(ant.x, ant.y)) paintAnt(context, ant, this.#spot(ant), camera.scale);
    paintCoveredFood(context, cells, frame.ants, camera.scale);
    if (focus) paintSelection(context, focus, camera.scale);
    this.#describeCell();
  }

  #describeCell() {
    const hover = this.#hover;
    this.#canvas.classList.toggle("over-ant", hover !== null && this.#antNear(hover) !== undefined);
    element("cell").textContent =
      hover && this.#scene
        ? describe(cellAt(this.camera.toPlane(hover)), this.#scene.match, this.#scene.frame)
        : "";
  }
}

/** @type {(cell: Point, match: Match, frame: Frame) => string} */
function describe({ x, y }, { world }, { ants, cells }) {
  if (x < 0 || y < 0 || x >= world.width || y >= world.height) return "";
  const [, , food, ...markers] = cells.find((cell) => cell[0] === x && cell[1] === y) ?? [x, y, 0];
  const ant = ants.find((it) => it.x === x && it.y === y);
  /** @param {number} set */
  const bits = (set) => [0, 1, 2, 3, 4, 5].filter((bit) => (set >> bit) & 1).join(" ");
  const facts = [
    `(${x}, ${y})`,
    TERRAIN_NAMES.get(world.terrain[y * world.width + x]),
    food > 0 && `${food} food`,
    ant && `${TEAMS[ant.colour]} ant ${ant.id}`,
    ...markers.map((set, colour) => set > 0 && `${TEAMS[colour]} markers ${bits(set)}`),
  ];
  return facts.filter(Boolean).join(" · ");
}
