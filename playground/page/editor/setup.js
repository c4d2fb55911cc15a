// The CodeMirror extensions that need no request to the engine, and the field that holds the engine's highlighting.

/** @import { StateEffectType } from "@codemirror/state" */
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

/** Replaces the highlighting. @type {StateEffectType<DecorationSet>} */
export const setHighlights = StateEffect.define();

/** Holds the highlighting, and moves it with each edit until the engine sends the next. */
const highlights = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setHighlights))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Indents a line like the last non-blank line above it, with one level more after an opening bracket and one level
 * less before a closing bracket.
 */
const indentation = indentService.of((context, offset) => {
  const line = context.lineAt(offset, 1);
  // When Enter is pressed, CodeMirror only simulates the line break, so the line above is the text before it.
  let above = context.simulatedBreak === offset ? context.lineAt(offset, -1) : { text: "", from: line.from };
  while (above.text.trim() === "" && above.from > 0) above = context.lineAt(above.from - 1, -1);
  const opens = /[{[(]\s*(\/\/.*)?$/.test(above.text);
  const closes = /^\s*[}\])]/.test(context.textAfterPos(line.from));
  let columns = context.countColumn(above.text, above.text.search(/\S|$/));
  if (opens) columns += context.unit;
  if (closes) columns -= context.unit;
  return Math.max(0, columns);
});

/** After Esc, Tab moves the focus if it is the next key and comes within this time. */
const ESCAPE_MILLISECONDS = 10_000;

/**
 * Lets Tab leave the editor after any Esc. CodeMirror does so only if the Esc had no other use, such as clearing a
 * selection or closing the completions.
 */
const escapeThenTab = EditorView.domEventObservers({
  keydown({ key }, view) {
    if (key === "Escape") view.setTabFocusMode(ESCAPE_MILLISECONDS);
  },
});

const LANGUAGE_DATA = {
  commentTokens: { line: "//" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*\}$/,
};

export const baseExtensions = [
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
  highlights,
  escapeThenTab,
  tooltips({ parent: document.body }),
  EditorState.languageData.of(() => [LANGUAGE_DATA]),
  EditorView.contentAttributes.of({ "aria-label": "The source. Esc and then Tab leaves it." }),
  keymap.of([
    // The page plays a match on this key, so CodeMirror must not insert a line.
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
