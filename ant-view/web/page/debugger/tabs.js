// The files' tabs.

/** @import { Colony } from "../wire.js" */
/** @typedef {{ colour: number, file: number }} FileChoice */
import { baseName, element, keepRows, make, moveFocusWith, setText, TEAMS } from "../dom.js";

/** @type {(colonies: Colony[], current: FileChoice, open: (choice: FileChoice) => void) => void} */
export function showTabs(colonies, current, open) {
  const own = colonies.flatMap(({ files }, colour) =>
    files.flatMap(({ library }, file) => (library ? [] : [{ colour, file }])),
  );
  // A file of the standard library has a tab only while it is on show.
  const choices = colonies[current.colour].files[current.file].library ? [...own, current] : own;
  const tabs = keepRows(element("files"), choices.length, () => make("button", {}));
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
  if (tab) scrollAcrossTo(element("files"), tab, 0);
  moveFocusWith(element("files"), "ArrowLeft", "ArrowRight");
}

/**
 * Scrolls sideways, and nothing but this pane, to show a part of it clear of a margin on its left.
 * @type {(pane: HTMLElement, part: Element, margin: number) => void}
 */
export function scrollAcrossTo(pane, part, margin) {
  const { left, right } = part.getBoundingClientRect();
  const start = pane.getBoundingClientRect().left;
  const overhang = Math.max(0, right + 12 - start - pane.clientWidth);
  pane.scrollLeft += Math.min(overhang, left - start - margin);
}
