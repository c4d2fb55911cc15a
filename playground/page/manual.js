// The pane that shows the manual over the match. The manual's pages are downloaded only when they are shown.

import { element, find } from "./dom.js";

/**
 * @param {string} buildQuery The query string that identifies this build in the browser's cache.
 * @param {(page: Document) => void} onPageLoad Called with each page of the manual when it has loaded.
 * @param {(key: string) => void} openColony Called when the user clicks the button under a step of the tutorial.
 */
export function setUpManual(buildQuery, onPageLoad, openColony) {
  const frame = find("manual-page", HTMLIFrameElement);
  element("show-manual").onclick = () => {
    frame.src ||= `rules.html${buildQuery}`;
    showManual(Boolean(element("manual").hidden));
  };
  element("manual-close").onclick = () => showManual(false);

  frame.onload = () => {
    const page = frame.contentDocument;
    if (!page) return;
    onPageLoad(page);
    page.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") showManual(false);
    });
    for (const button of page.querySelectorAll("button")) button.onclick = () => openColony(button.value);
    for (const link of page.links) {
      link.onclick = (event) => {
        // The link adds no entry to the history, where Back would seem to do nothing once the manual is closed.
        event.preventDefault();
        page.location.replace(link.href);
      };
    }
  };
}

/** Shows or hides the manual. @param {boolean} isShown */
export function showManual(isShown) {
  const pane = element("manual");
  const button = element("show-manual");
  if (!isShown && pane.contains(document.activeElement)) button.focus();
  pane.hidden = !isShown;
  button.ariaExpanded = String(isShown);
  // Tab must not reach the controls that the manual covers.
  element("match").inert = isShown;
  if (isShown) element("manual-page").focus();
}
