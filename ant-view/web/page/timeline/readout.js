// The tooltip that shows a chart's values at the round under the pointer.

/** @import { Lane } from "./lane.js" */
import { clamp, counted, element, grouped, make } from "../dom.js";
import { swatch } from "./lane.js";

/**
 * What the pointer is over. `sample` is an index into the charts' rounds, and `band` is -1 if it is over no band.
 * @typedef {{ round: number, sample: number | null, lane?: Lane, band: number }} PointerTarget
 */
/** @typedef {{ name: string, ink: string, value: number, aimed: boolean }} Row */

/** If a colony has more roles than this, the smallest share one row. */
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
  const listed = lane?.chart.stacked ? roleRows(all) : all;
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

/**
 * Lists the roles that have ants, in the order in which they are stacked, with the first at the bottom.
 * @param {Row[]} roles
 * @returns {Row[]}
 */
function roleRows(roles) {
  const used = roles.filter(({ value }) => value > 0).reverse();
  if (used.length <= MAX_ROWS) return used;
  const ranked = used.toSorted((a, b) => Number(b.aimed) - Number(a.aimed) || b.value - a.value);
  const smallest = new Set(ranked.slice(MAX_ROWS - 1));
  const value = [...smallest].reduce((sum, role) => sum + role.value, 0);
  const others = { name: counted(smallest.size, "other role"), ink: "minor-role-0", value, aimed: false };
  return [others, ...used.filter((role) => !smallest.has(role))];
}

export function hideReadout() {
  element("readout").hidden = true;
}
