// The tooltip that shows a chart's values at the round under the pointer.

/** @import { Lane } from "./lane.js" */
import { clamp, element, grouped, make } from "../dom.js";
import { swatch } from "./lane.js";

/**
 * What the pointer is over. `sample` is an index into the charts' rounds, and `band` is -1 if it is over no band.
 * @typedef {{ round: number, sample: number | null, lane?: Lane, band: number }} PointerTarget
 */

/** If a colony has more roles than this, the smallest are left out. */
const MAX_ROWS = 14;

/** @type {(target: PointerTarget, clientX: number) => void} */
export function showReadout({ round, sample, lane, band }, clientX) {
  const curves = lane && sample !== null ? lane.curves : [];
  const all = curves.map(({ name, ink, values }, index) => ({
    name,
    ink,
    value: values[sample ?? 0],
    aimed: index === band,
  }));
  const cutoff = all.map(({ value }) => value).sort((a, b) => b - a)[MAX_ROWS] ?? 0;
  // Bands are listed in the order in which they are stacked, with the first at the bottom.
  const listed = lane?.chart.stacked
    ? all.filter(({ value, aimed }) => aimed || value > cutoff).reverse()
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
