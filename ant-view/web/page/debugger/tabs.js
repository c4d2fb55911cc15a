// Shows a tab for each source file.

/** @import { Colony } from "../wire.js" */
/** @typedef {{ colour: number, file: number }} FileChoice */
import { baseName, element, resizeList, make, moveFocusWith, setText, TEAMS } from "../dom.js";

/** @type {(colonies: Colony[], current: FileChoice, open: (choice: FileChoice) => void) => void} */
export function showTabs(colonies, current, open) {
  const own = colonies.flatMap(({ files }, colour) =>
    files.flatMap(({ library }, file) => (library ? [] : [{ colour, file }])),
  );
  // A file of the standard library has a tab only while it is open.
  const choices = colonies[current.colour].files[current.file].library ? [...own, current] : own;
  const tabs = resizeList(element("files"), choices.length, () => make("button", {}));
  for (const [index, { colour, file }] of choices.entries()) {
    const { name } = colonies[colour].files[file];
    const shown = colour === current.colour && file === current.file;
    const onclick = () => open({ colour, file });
    Object.assign(tabs[index], {
      className: TEAMS[colour],
      title: name,
      ariaCurrent: String(shown),
      onclick,
    });
    tabs[index].tabIndex = shown ? 0 : -1;
    setText(tabs[index], baseName(name));
  }
  const tab = tabs.find(({ tabIndex }) => tabIndex === 0);
  if (tab) scrollSidewaysTo(element("files"), tab, 0);
  moveFocusWith(element("files"), "ArrowLeft", "ArrowRight");
}

/**
 * Scrolls a pane sideways until `part` is visible and at least `margin` pixels from the left edge. Unlike
 * `scrollIntoView`, this scrolls no other element.
 * @type {(pane: HTMLElement, part: Element, margin: number) => void}
 */
export function scrollSidewaysTo(pane, part, margin) {
  const { left, right } = part.getBoundingClientRect();
  const start = pane.getBoundingClientRect().left;
  const overhang = Math.max(0, right + 12 - start - pane.clientWidth);
  pane.scrollLeft += Math.min(overhang, left - start - margin);
}
