// The tooltip that explains the name or keyword under the pointer.

/** @import { Engine } from "../engine.js" */
/** @import { CursorRequest } from "../protocol.js" */
import { hoverTooltip } from "@codemirror/view";
import { make, withInlineCode } from "../dom.js";
import { spanOf } from "./positions.js";

/**
 * Returns the CodeMirror extension that shows the tooltip.
 * @param {Engine} engine
 * @param {(offset: number) => CursorRequest} requestAt Builds a request about an offset in the current file.
 */
export function hoverExtension(engine, requestAt) {
  return hoverTooltip(
    async ({ state }, offset) => {
      const hover = await engine.request("hover", requestAt(offset)).catch(() => null);
      if (!hover) return null;
      const { from, to } = spanOf(state.doc, hover.range);
      return { pos: from, end: to, create: () => ({ dom: renderExplanation(hover.code, hover.paragraphs) }) };
    },
    { hideOnChange: true },
  );
}

/**
 * Returns an element that shows a declaration, if there is one, above its documentation.
 * @param {string | null} code
 * @param {string[]} paragraphs
 */
export function renderExplanation(code, paragraphs) {
  const explanation = make("div", { className: "explanation" });
  if (code) explanation.append(make("pre", {}, code));
  for (const text of paragraphs) explanation.append(make("p", {}, ...withInlineCode(text)));
  return explanation;
}
