// The world on its canvas: zoom, pan, and the choice of an ant and a cell.

/** @import { Ant, Frame, Heat, Match } from "../wire.js" */
/** @import { Point } from "./hex.js" */
import { freshContext } from "../canvas.js";
import { clamp, element, find, setText } from "../dom.js";
import { Camera } from "./camera.js";
import { describeCell } from "./cell.js";
import { listen } from "./gestures.js";
import { paintHeat } from "./heat.js";
import { cellAt, centre, distance, toward } from "./hex.js";
import { paintMarkers, readStyle } from "./markers.js";
import {
  paintAnt,
  paintCoveredFood,
  paintDeath,
  paintFood,
  paintPath,
  paintPin,
  paintSelection,
  paintTerrain,
  setFont,
} from "./paint.js";

const MOVE_ROUNDS = 15;
/** How long a cross stays where an ant died. */
const MOURNING_ROUNDS = 500;
const PAN_PIXELS = 80;

export class Board {
  #canvas = find("board", HTMLCanvasElement);
  #form = find("layers", HTMLFormElement);
  #camera = new Camera(this.#canvas);
  /** @type {{ match: Match, frame: Frame, playing: boolean } | null} */
  #scene = null;
  /** @type {Heat | null} */
  #heat = null;
  /** A pixel. @type {Point | null} */
  #hover = null;
  /** A cell. @type {Point | null} */
  #pin = null;
  #following = false;
  #onSelect;

  /** @param {(ant: number) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    listen(this.#canvas, {
      aim: (pixel) => ({ cell: this.#cellAt(pixel), ant: this.#antNear(this.#camera.toPlane(pixel)) }),
      tap: ({ cell, ant }) => {
        const again = cell?.x === this.#pin?.x && cell?.y === this.#pin?.y;
        this.#setPin(again && ant === undefined ? null : cell);
        if (ant !== undefined) onSelect(ant);
      },
      drag: (from, to) => {
        this.#camera.drag(from, to);
        this.follow(false);
      },
      zoom: (factor, pixel) => this.zoom(factor, pixel),
      hover: (pixel) => {
        this.#hover = pixel;
        this.#describeCells();
      },
    });
    this.#form.oninput = () => this.#draw();
    this.#form.onsubmit = (event) => event.preventDefault();
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  /** @param {Match} match @param {Frame} frame @param {boolean} playing */
  show(match, frame, playing) {
    this.#scene = { match, frame, playing };
    this.#setPin(this.#pin && this.#within(this.#pin));
  }

  /** @param {Heat | null} heat */
  showHeat(heat) {
    this.#heat = heat;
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
    this.#camera.zoom(factor, pixel);
    this.#draw();
  }

  fit() {
    this.#camera.fitted = true;
    this.follow(false);
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.#camera.drag({ x: right * PAN_PIXELS, y: down * PAN_PIXELS }, { x: 0, y: 0 });
    this.follow(false);
  }

  /**
   * With no pin, it puts one on the selected ant, or else in the middle.
   * @type {(right: number, down: number, cells: number) => void}
   */
  movePin(right, down, cells) {
    if (!this.#scene) return;
    const { match, frame } = this.#scene;
    const { x, y } = this.#pin
      ? { x: this.#pin.x + right * cells, y: this.#pin.y + down * cells }
      : (frame.mind?.path.at(-1) ?? cellAt(this.#camera.middle));
    const cell = { x: clamp(x, 0, match.world.width - 1), y: clamp(y, 0, match.world.height - 1) };
    this.#camera.bringIntoView(centre(cell));
    this.#setPin(cell);
  }

  unpin() {
    this.#setPin(null);
  }

  selectPinned() {
    const ant = this.#pin ? this.#antNear(centre(this.#pin), 0.5) : undefined;
    if (ant !== undefined) this.#onSelect(ant);
  }

  /** @param {Point | null} cell */
  #setPin(cell) {
    this.#pin = cell;
    this.#draw();
  }

  /** @param {Point} cell */
  #within(cell) {
    const { width = 0, height = 0 } = this.#scene?.match.world ?? {};
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height ? cell : null;
  }

  /** @param {Point} pixel */
  #cellAt(pixel) {
    return this.#within(cellAt(this.#camera.toPlane(pixel)));
  }

  /** Where an ant is drawn. In play it glides to its cell while it rests; paused, it is where it really is. @param {Ant} ant */
  #spot(ant) {
    return toward(centre(ant), ant.direction, this.#scene?.playing ? -ant.resting / MOVE_ROUNDS : 0);
  }

  /** The deaths that have a cross: the recent ones, and that of the selected ant. */
  #crosses() {
    if (!this.#scene) return [];
    const { score, mind } = this.#scene.frame;
    return this.#scene.match.deaths.filter(
      ({ round, ant }) => round <= score.round && (score.round - round < MOURNING_ROUNDS || ant === mind?.id),
    );
  }

  /** The nearest ant or cross, within a cell or a fingertip. A later death covers an earlier. @param {Point} point */
  #antNear(point, reach = Math.max(0.55, 10 / this.#camera.scale)) {
    const living = this.#scene?.frame.ants.map((ant) => ({ id: ant.id, at: this.#spot(ant) })) ?? [];
    const dead = this.#crosses().map((death) => ({ id: death.ant, at: centre(death) }));
    const near = [...living, ...dead.reverse()].filter(({ at }) => distance(at, point) < reach);
    return near.sort((a, b) => distance(a.at, point) - distance(b.at, point)).at(0)?.id;
  }

  #draw() {
    if (!this.#scene) return;
    const { match, frame } = this.#scene;
    const camera = this.#camera;
    const selected = frame.ants.find((ant) => ant.id === frame.mind?.id);
    const path = frame.mind?.path.map(centre) ?? [];
    if (selected) path.splice(-1, 1, this.#spot(selected));
    const focus = path.at(-1);
    if (camera.fitted) camera.fit(match.world);
    if (focus && this.#following) camera.lookAt(focus);

    const { scale } = camera;
    const { left, top, right, bottom } = camera.visible(match.world);
    /** @type {(x: number, y: number) => boolean} */
    const seen = (x, y) => x >= left && x <= right && y >= top && y <= bottom;
    const food = frame.food.filter(([x, y]) => seen(x, y));
    const context = freshContext(this.#canvas);
    camera.apply(context);
    setFont(context);
    paintTerrain(context, match.world, camera);
    if (this.#heat) paintHeat(context, this.#heat, seen);
    paintPath(context, path, scale);
    if (!this.#heat) paintMarkers(context, match.world, frame.markers, readStyle(this.#form), camera);
    paintFood(context, food, scale);
    for (const death of this.#crosses()) paintDeath(context, death, scale);
    for (const ant of frame.ants) if (seen(ant.x, ant.y)) paintAnt(context, ant, this.#spot(ant), scale);
    paintCoveredFood(context, food, frame.ants, scale);
    if (this.#pin) paintPin(context, this.#pin, scale);
    if (focus) paintSelection(context, focus, scale);
    this.#describeCells();
  }

  #describeCells() {
    if (!this.#scene) return;
    const { match, frame } = this.#scene;
    const hover = this.#hover;
    const overAnt = hover !== null && this.#antNear(this.#camera.toPlane(hover)) !== undefined;
    this.#canvas.classList.toggle("over-ant", overAnt);
    /** @param {Point | null} cell */
    const words = (cell) => (cell ? describeCell(cell, match, frame, this.#heat) : "");
    const [pinned, hovered] = [words(this.#pin), words(hover && this.#cellAt(hover))];
    setText(element("pinned"), pinned);
    // A pinned text that wraps only in some rounds must not make the board shake.
    element("cells").style.minHeight = pinned ? `${element("cells").offsetHeight}px` : "";
    setText(element("cell"), hovered === pinned ? "" : hovered);
  }
}
