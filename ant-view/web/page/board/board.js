// Draws the world on a canvas, and lets the user zoom, pan, select an ant and pin a cell.

/** @import { Ant, Frame, Heat, Match } from "../wire.js" */
/** @import { Point } from "./hex.js" */
import { freshContext } from "../canvas.js";
import { clamp, element, find, setText } from "../dom.js";
import { Camera } from "./camera.js";
import { describeCell } from "./cell.js";
import { listenForGestures } from "./gestures.js";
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

/** A move takes one round, and is followed by 14 rounds of rest. */
const MOVE_ROUNDS = 15;
/** How long a cross stays where an ant died. */
const DEATH_CROSS_ROUNDS = 500;
const PAN_PIXELS = 80;

export class Board {
  #canvas = find("board", HTMLCanvasElement);
  #form = find("layers", HTMLFormElement);
  #camera = new Camera(this.#canvas);
  /** @type {{ match: Match, frame: Frame, playing: boolean } | null} */
  #scene = null;
  /** @type {Heat | null} */
  #heat = null;
  /** The pixel that the pointer is over. @type {Point | null} */
  #hover = null;
  /** The pinned cell, whose contents are described under the board. @type {Point | null} */
  #pin = null;
  #following = false;
  #onSelect;

  /** @param {(ant: number) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    listenForGestures(this.#canvas, {
      targetAt: (pixel) => ({ cell: this.#cellAt(pixel), ant: this.#antNear(this.#camera.toPlane(pixel)) }),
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
    this.#setPin(this.#pin && this.#ifInWorld(this.#pin));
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
   * Moves the pin. If no cell is pinned, pins the selected ant's cell, or else the cell in the middle of the view.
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

  /** Returns the cell if it is in the world, or else null. @param {Point} cell */
  #ifInWorld(cell) {
    const { width = 0, height = 0 } = this.#scene?.match.world ?? {};
    return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height ? cell : null;
  }

  /** @param {Point} pixel */
  #cellAt(pixel) {
    return this.#ifInWorld(cellAt(this.#camera.toPlane(pixel)));
  }

  /**
   * Returns the point at which an ant is drawn. During playback the ant glides to its new cell while it rests.
   * @param {Ant} ant
   */
  #drawnPosition(ant) {
    return toward(centre(ant), ant.direction, this.#scene?.playing ? -ant.resting / MOVE_ROUNDS : 0);
  }

  /** Returns the deaths that are marked with a cross: recent deaths, and the death of the selected ant. */
  #crosses() {
    if (!this.#scene) return [];
    const { score, mind } = this.#scene.frame;
    return this.#scene.match.deaths.filter(
      ({ round, ant }) =>
        round <= score.round && (score.round - round < DEATH_CROSS_ROUNDS || ant === mind?.id),
    );
  }

  /**
   * Returns the id of the nearest ant or cross within `reach`, which by default is about half a cell or ten pixels.
   * Of two crosses on one cell, the later death wins.
   * @param {Point} point
   */
  #antNear(point, reach = Math.max(0.55, 10 / this.#camera.scale)) {
    const living = this.#scene?.frame.ants.map((ant) => ({ id: ant.id, at: this.#drawnPosition(ant) })) ?? [];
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
    if (selected) path.splice(-1, 1, this.#drawnPosition(selected));
    const focus = path.at(-1);
    if (camera.fitted) camera.fit(match.world);
    if (focus && this.#following) camera.lookAt(focus);

    const { scale } = camera;
    const { left, top, right, bottom } = camera.visible(match.world);
    /** @type {(x: number, y: number) => boolean} */
    const isVisible = (x, y) => x >= left && x <= right && y >= top && y <= bottom;
    const food = frame.food.filter(([x, y]) => isVisible(x, y));
    const context = freshContext(this.#canvas);
    camera.apply(context);
    setFont(context);
    paintTerrain(context, match.world, camera);
    if (this.#heat) paintHeat(context, this.#heat, isVisible);
    paintPath(context, path, scale);
    if (!this.#heat) paintMarkers(context, match.world, frame.markers, readStyle(this.#form), camera);
    paintFood(context, food, scale);
    for (const death of this.#crosses()) paintDeath(context, death, scale);
    for (const ant of frame.ants)
      if (isVisible(ant.x, ant.y)) paintAnt(context, ant, this.#drawnPosition(ant), scale);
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
    const describe = (cell) => (cell ? describeCell(cell, match, frame, this.#heat) : "");
    const pinned = describe(this.#pin);
    const hovered = describe(hover && this.#cellAt(hover));
    setText(element("pinned"), pinned);
    // The bar never shrinks while a cell is pinned, or text that wraps only in some rounds would shake the board.
    element("cells").style.minHeight = pinned ? `${element("cells").offsetHeight}px` : "";
    setText(element("cell"), hovered === pinned ? "" : hovered);
  }
}
