// Hover and completion, from the engine.

/** @import { CompletionContext, Completion as Option } from "@codemirror/autocomplete" */
/** @import { Text } from "@codemirror/state" */
/** @import { Engine } from "../engine.js" */
/** @import { Completion, Cursor } from "../protocol.js" */
import { autocompletion, pickedCompletion } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";
import { make, withCode } from "../dom.js";
import { spanOf } from "./positions.js";

/** @type {(code: string | null, paragraphs: string[]) => HTMLElement} */
function explanation(code, paragraphs) {
  const prose = paragraphs.map((text) => make("p", {}, ...withCode(text)));
  return make("div", { className: "explanation" }, ...(code ? [make("pre", {}, code)] : []), ...prose);
}

/** @param {Engine} engine @param {(offset: number) => Cursor} cursorAt */
export function assistance(engine, cursorAt) {
  const hover = hoverTooltip(
    async ({ state }, offset) => {
      const found = await engine.ask("hover", cursorAt(offset)).catch(() => null);
      if (!found) return null;
      const { from, to } = spanOf(state.doc, found.range);
      return { pos: from, end: to, create: () => ({ dom: explanation(found.code, found.paragraphs) }) };
    },
    { hideOnChange: true },
  );

  /** @param {CompletionContext} context */
  async function complete(context) {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(/(\w|::|[\w)\]]\.|use ")$/)) return null;
    const found = await engine.ask("complete", cursorAt(pos)).catch(() => null);
    if (!found) return null;
    const { from } = spanOf(state.doc, found.range);
    // After a whole word, Enter must start a new line.
    if (!explicit && found.items.some(({ label }) => label === state.sliceDoc(from, pos))) return null;
    return {
      from,
      options: found.items.map((item, rank) => option(item, state.doc, -rank / found.items.length)),
    };
  }

  return [
    hover,
    autocompletion({ override: [complete], icons: false, optionClass: ({ type }) => type ?? "" }),
  ];
}

/** @type {(item: Completion, text: Text, likelihood: number) => Option} */
function option(item, text, likelihood) {
  const insert = item.text + (item.arguments === null ? "" : "()");
  const use = item.import ? [{ ...spanOf(text, item.import.location.range), insert: item.import.text }] : [];
  const { label, style, origin, detail, documentation } = item;
  return {
    label,
    type: style,
    detail: origin ?? undefined,
    boost: 99 * likelihood,
    info:
      detail || documentation ? () => explanation(detail, documentation ? [documentation] : []) : undefined,
    apply(view, picked, from, to) {
      const changes = view.state.changes([...use, { from, to, insert }]);
      const anchor = changes.mapPos(to, 1) - (item.arguments ? 1 : 0);
      view.dispatch({
        changes,
        selection: { anchor },
        annotations: pickedCompletion.of(picked),
        userEvent: "input.complete",
      });
    },
  };
}
