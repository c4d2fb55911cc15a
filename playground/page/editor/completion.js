// Code completion. The engine finds and ranks the completions, and CodeMirror filters and shows them.

/** @import { CompletionContext, Completion as CodeMirrorCompletion } from "@codemirror/autocomplete" */
/** @import { Text } from "@codemirror/state" */
/** @import { Engine } from "../engine.js" */
/** @import { Completion, CursorRequest } from "../protocol.js" */
import { autocompletion, pickedCompletion } from "@codemirror/autocomplete";
import { renderExplanation } from "./hover.js";
import { spanOf } from "./positions.js";

/** The text before the cursor that opens the list unasked: part of a word, `::`, a field's dot, or `use "`. */
const TRIGGER = /(\w|::|[\w)\]]\.|use ")$/;
/** The lowest `boost` that CodeMirror allows. A completion with a higher boost is listed earlier. */
const MIN_BOOST = -99;

/**
 * Returns the CodeMirror extension that offers completions.
 * @param {Engine} engine
 * @param {(offset: number) => CursorRequest} requestAt Builds a request about an offset in the current file.
 */
export function completionExtension(engine, requestAt) {
  /** @param {CompletionContext} context */
  async function complete(context) {
    const { state, pos, explicit } = context;
    if (!explicit && !context.matchBefore(TRIGGER)) return null;
    const completions = await engine.request("complete", requestAt(pos)).catch(() => null);
    if (!completions) return null;
    const { range, items } = completions;
    const { from } = spanOf(state.doc, range);
    // The list stays closed after a whole word, so that Enter starts a new line and does not accept a completion.
    const typed = state.sliceDoc(from, pos);
    if (!explicit && items.some(({ label }) => label === typed)) return null;
    const options = items.map((item, rank) =>
      toCodeMirror(item, state.doc, MIN_BOOST * (rank / items.length)),
    );
    return { from, options };
  }

  return autocompletion({ override: [complete], icons: false, optionClass: ({ type }) => type ?? "" });
}

/**
 * Converts one of the engine's completions to CodeMirror's form.
 * @param {Completion} item
 * @param {Text} doc
 * @param {number} boost
 * @returns {CodeMirrorCompletion}
 */
function toCodeMirror(item, doc, boost) {
  const { label, style, origin, detail, documentation } = item;
  const insert = item.arguments === null ? item.text : `${item.text}()`;
  const importChanges = item.import
    ? [{ ...spanOf(doc, item.import.location.range), insert: item.import.text }]
    : [];
  const paragraphs = documentation ? [documentation] : [];
  return {
    label,
    type: style,
    detail: origin ?? undefined,
    boost,
    info: detail || documentation ? () => renderExplanation(detail, paragraphs) : undefined,
    apply(view, completion, from, to) {
      const changes = view.state.changes([...importChanges, { from, to, insert }]);
      const end = changes.mapPos(to, 1);
      view.dispatch({
        changes,
        // The cursor goes between the parentheses if there are arguments to type.
        selection: { anchor: item.arguments ? end - 1 : end },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
      });
    },
  };
}
