// Food and living ants over the whole match, with the deaths marked. Dragging along it seeks.

/** @import { Match } from "./api.js" */
/** @import { Context } from "./paint.js" */
import { clamp, find, freshContext, grouped, TEAMS, theme } from "./dom.js";
import { addDisc } from "./hex.js";
import { fill, stroke } from "./paint.js";

/** Room, in pixels, for the names on the left and the cursor's knob on the right. */
const LEFT = 66;
const RIGHT = 6;
/** @type {{ key: "food" | "alive", name: string, top: number, bottom: number }[]} */
const CHARTS = [
  { key: "food", name: "Food", top: 6, bottom: 54 },
  { key: "alive", name: "Ants", top: 61, bottom: 79 },
];
const DEATHS = { top: 83, bottom: 93 };

export class Timeline {
  #canvas = find("timeline", HTMLCanvasElement);
  /** @type {Match | null} */
  #match = null;
  #round = 0;

  /** @param {(round: number) => void} onSeek */
  constructor(onSeek) {
    const canvas = this.#canvas;
    /** @param {PointerEvent} event */
    const seek = (event) =>
      onSeek(Math.round(clamp((event.offsetX - LEFT) / this.#width, 0, 1) * this.#rounds));
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      seek(event);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) seek(event);
    };
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /** @param {Match} match @param {number} round */
  show(match, round) {
    this.#match = match;
    this.#round = round;
    this.#draw();
  }

  get #width() {
    return this.#canvas.clientWidth - LEFT - RIGHT;
  }

  get #rounds() {
    return Math.max(1, this.#match?.rounds ?? 0);
  }

  /** @param {number} round */
  #x(round) {
    return LEFT + (round / this.#rounds) * this.#width;
  }

  #draw() {
    if (!this.#match) return;
    const context = freshContext(this.#canvas);
    context.font = `10.5px ${theme("sans")}`;
    this.#drawAxis(context);
    for (const chart of CHARTS) this.#drawChart(context, this.#match, chart);
    label(context, "Deaths", 0, DEATHS.bottom - 1, "left");
    for (const { round, colour } of this.#match.deaths) {
      context.fillStyle = theme(TEAMS[colour]);
      context.fillRect(this.#x(round) - 0.75, DEATHS.top + 5 * colour, 1.5, 5);
    }
    const x = this.#x(this.#round);
    const cursor = new Path2D(`M${x} 4V${DEATHS.bottom}`);
    addDisc(cursor, { x, y: 5 }, 3.5);
    fill(context, cursor, "lit");
    stroke(context, cursor, "ink", 1.25);
  }

  /** @param {Context} context */
  #drawAxis(context) {
    const power = 10 ** Math.floor(Math.log10(this.#rounds));
    const steps = [0.1, 0.2, 0.5, 1, 2, 5].map((it) => Math.max(1, it * power));
    const step = steps.find((it) => this.#x(it) - LEFT > 90) ?? this.#rounds;
    for (let round = 0; round <= this.#rounds; round += step) {
      const x = Math.round(this.#x(round)) + 0.5;
      stroke(context, new Path2D(`M${x} 4V${DEATHS.bottom}`), "desk", 1);
      label(context, grouped(round), x, DEATHS.bottom + 12, x > this.#width + LEFT - 20 ? "right" : "center");
    }
  }

  /** @param {Context} context @param {Match} match @param {typeof CHARTS[number]} chart */
  #drawChart(context, { scores }, { key, name, top, bottom }) {
    const most = Math.max(1, ...scores.flatMap((score) => score[key]));
    label(context, name, 0, top + 8, "left");
    label(context, grouped(most), LEFT - 8, top + 8, "right");
    stroke(context, new Path2D(`M${LEFT} ${bottom + 0.5}h${this.#width}`), "rule", 1);
    for (const [colour, team] of TEAMS.entries()) {
      const line = new Path2D();
      // Red is lifted by its width, so that both still show where they are level.
      const base = colour === 0 ? bottom - 1.5 : bottom;
      for (const score of scores)
        line.lineTo(this.#x(score.round), base - (score[key][colour] / most) * (bottom - top));
      stroke(context, line, team, 1.5);
      line.lineTo(LEFT + this.#width, bottom);
      line.lineTo(LEFT, bottom);
      context.globalAlpha = 0.07;
      fill(context, line, team);
      context.globalAlpha = 1;
    }
  }
}

/** @type {(context: Context, text: string, x: number, y: number, align: CanvasTextAlign) => void} */
function label(context, text, x, y, align) {
  Object.assign(context, { fillStyle: theme("faint"), textAlign: align });
  context.fillText(text, x, y);
}
