// How the editor behaves before it has asked the engine anything, and where it keeps the engine's colours.

/** @import { DecorationSet } from "@codemirror/view" */
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
export const recolour = StateEffect.define();

/** Until the next colours come, these move with the text. */
const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** As the last line that has anything, with one step more after an opening bracket and one less before a closing. */
const indentation = indentService.of((context, offset) => {
  const line = context.lineAt(offset, 1);
  let above = context.simulatedBreak === offset ? context.lineAt(offset, -1) : { text: "", from: line.from };
  while (above.text.trim() === "" && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /[{[(]\s*(\/\/.*)?$/.test(above.text);
  const closes = /^\s*[}\])]/.test(context.textAfterPos(line.from));
  return Math.max(
    0,
    context.countColumn(above.text, above.text.search(/\S|$/)) +
      context.unit * (Number(opens) - Number(closes)),
  );
});

const LANGUAGE = {
  commentTokens: { line: "//" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*\}$/,
};

export const setup = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  drawSelection(),
  history(),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  indentUnit.of("    "),
  indentation,
  colours,
  tooltips({ parent: document.body }),
  EditorState.languageData.of(() => [LANGUAGE]),
  EditorView.contentAttributes.of({ "aria-label": "The source. Esc and then Tab leaves it." }),
  keymap.of([
    // The page plays the match.
    { key: "Mod-Enter", run: () => true },
    { key: "Tab", run: acceptCompletion },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
];
