// Lists the compiler's warnings in a collapsible section above the source.

/** @import { Colony, LineSpan } from "../wire.js" */
import { counted, element, make } from "../dom.js";

/** @type {(colonies: Colony[], reveal: (colour: number, place: LineSpan) => void) => void} */
export function showWarnings(colonies, reveal) {
  const all = colonies.flatMap(({ warnings }, colour) => warnings.map((warning) => ({ colour, ...warning })));
  // A colony that plays itself has each warning twice.
  const warnings = all.filter(({ text }, index) => all.findIndex((other) => other.text === text) === index);
  element("warnings").hidden = warnings.length === 0;
  element("warning-count").textContent = `${counted(warnings.length, "warning")}: ${warnings[0]?.message}`;
  const rows = warnings.map(({ colour, text, place }) =>
    make("button", { title: "Show this line", onclick: () => reveal(colour, place) }, text),
  );
  element("warning-list").replaceChildren(...rows);
}
