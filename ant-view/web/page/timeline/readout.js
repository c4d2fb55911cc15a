// The figures under the pointer.

/** @import { Lane } from "./lane.js" */
import { clamp, element, grouped, make } from "../dom.js";
import { swatch } from "./lane.js";

/** @typedef {{ round: number, sample: number | null, lane?: Lane, band: number }} Aim */

/** A colony with more roles than this has its smallest left out. */
const MAX_ROWS = 14;

/** @type {(aim: Aim, clientX: number) => void} */
export function showReadout({ round, sample, lane, band }, clientX) {
  const curves = lane && sample !== null ? lane.curves : [];
  const all = curves.map(({ name, ink, values }, index) => ({
    name,
    ink,
    value: values[sample ?? 0],
    aimed: index === band,
  }));
  const least = all.map(({ value }) => value).sort((a, b) => b - a)[MAX_ROWS] ?? 0;
  // Bands are listed as they lie, with the first at the bottom.
  const listed = lane?.chart.stacked
    ? all.filter(({ value, aimed }) => aimed || value > least).reverse()
    : all;
  const rows = listed.map(({ name, ink, value, aimed }) =>
    make("div", { className: aimed ? "aimed" : "" }, swatch(ink, name), make("span", {}, grouped(value))),
  );
  const readout = element("readout");
  readout.replaceChildren(make("b", {}, `Round ${grouped(round)}`), ...rows);
  if (band >= 0) readout.append(make("small", {}, "Click to select such an ant"));
  readout.hidden = false;
  const { left, width } = element("timeline").getBoundingClientRect();
  readout.style.left = `${clamp(clientX - left - readout.offsetWidth / 2, 0, width - readout.offsetWidth)}px`;
}

export function hideReadout() {
  element("readout").hidden = true;
}
