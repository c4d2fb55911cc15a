// The code editor. It shows the files of one colony in CodeMirror, each with its own tab and undo history. It has no
// parser: highlighting, problems and navigation all come from the engine.

/** @import { Engine } from "../engine.js" */
/** @import { CheckResult, CursorRequest, Location, Problem, TestResults, TextEdit, TextFile } from "../protocol.js" */
/** @typedef {{ files: TextFile[], problems: Problem[] }} Findings */
import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { element, make, messageOf, setText, withInlineCode } from "../dom.js";
import { Checker } from "./checker.js";
import { completionExtension } from "./completion.js";
import { hoverExtension } from "./hover.js";
import { positionOf, spanOf } from "./positions.js";
import { showProblems, showTestStatus } from "./problems.js";
import { baseExtensions, setHighlights } from "./setup.js";

/** Marks a change that the update listener must not report, because it is already saved or is reported separately. */
const skipReport = Annotation.define();

export class Editor {
  /** The name of the file that is shown. */
  currentFile = "";
  /**
   * The colony's files. Every edit replaces this array, so its identity tells one version from the next.
   * @type {TextFile[]}
   */
  #files = [];
  /** The state of each file when the user last left it, by name. @type {Map<string, EditorState>} */
  #savedStates = new Map();
  /**
   * The saved states of the colonies that are not open, by key, so that each keeps its undo histories.
   * @type {Map<string, Map<string, EditorState>>}
   */
  #statesByColony = new Map();
  /** The key of the open colony if it can be edited, and otherwise null. @type {string | null} */
  #colonyKey = null;
  /** The problems that the last check found, with the files that it checked. @type {Findings} */
  #checked = { files: [], problems: [] };
  /** The failures of the last run of the tests, with the files that it tested. @type {Findings} */
  #tested = { files: [], problems: [] };
  #view = new EditorView({ parent: element("editor") });
  #extensions;
  #checker;
  #engine;
  #onEdit;

  /**
   * @param {Engine} engine
   * @param {(files: TextFile[]) => void} onEdit Called with all the files after an edit. It must call `update`.
   */
  constructor(engine, onEdit) {
    this.#engine = engine;
    this.#onEdit = onEdit;
    this.#checker = new Checker(engine, {
      onHighlights: (result) => this.#showHighlights(result),
      onProblems: ({ problems, size }) => {
        this.#checked = { files: this.#files, problems };
        this.#showProblems();
        setText(element("size"), size ?? "");
        element("code").ariaBusy = "false";
      },
      onFailure(error) {
        const status = element("check-status");
        status.textContent = messageOf(error);
        status.className = "error";
      },
    });
    this.#extensions = [
      baseExtensions,
      hoverExtension(engine, (offset) => this.#requestAt(offset)),
      completionExtension(engine, (offset) => this.#requestAt(offset)),
      keymap.of([
        {
          key: "F12",
          run: ({ state }) => {
            this.#goToDefinition(state.selection.main.head);
            return true;
          },
        },
      ]),
      EditorView.domEventHandlers({
        click: (event, view) => {
          if (event.ctrlKey || event.metaKey) this.#goToDefinition(view.posAtCoords(event, false));
        },
        // The page opens a dropped file. Returning true keeps CodeMirror from also pasting its text.
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(skipReport)))
          this.#reportEdit(new Map([[this.currentFile, state]]));
      }),
    ];
  }

  /**
   * Shows the first file of a colony, with the undo histories that it had when it was last open.
   * @param {TextFile[]} files
   * @param {string | null} colonyKey Null for an example or a link, whose edits go to a copy.
   */
  open(files, colonyKey) {
    this.#savedStates.set(this.currentFile, this.#view.state);
    if (this.#colonyKey) this.#statesByColony.set(this.#colonyKey, this.#savedStates);
    this.#savedStates = this.#statesByColony.get(colonyKey ?? "") ?? new Map();
    this.#statesByColony.delete(colonyKey ?? "");
    this.#colonyKey = colonyKey;
    this.#files = files;
    this.#tested = { files: [], problems: [] };
    this.currentFile = "";
    element("problems").replaceChildren();
    setText(element("check-status"), "");
    setText(element("size"), "");
    this.showFile(files[0].name);
  }

  /**
   * Shows a new version of the open colony, and stays in the current file if it still exists.
   * @param {TextFile[]} files
   * @param {string} colonyKey The colony's key, which is new if the edit was saved as a copy.
   */
  update(files, colonyKey) {
    // A file that is replaced before it has been shown needs a state too, so that the replacement can be undone.
    const newTexts = new Map(files.map(({ name, text }) => [name, text]));
    for (const { name, text } of this.#files) {
      const hasState = name === this.currentFile || this.#savedStates.has(name);
      if (!hasState && newTexts.get(name) !== text) this.#savedStates.set(name, this.#createState(text));
    }
    this.#colonyKey = colonyKey;
    this.#files = files;
    const stillExists = files.some(({ name }) => name === this.currentFile);
    this.showFile(stillExists ? this.currentFile : files[0].name);
  }

  /** Shows the latest text of a file, and starts a check. @param {string} name */
  showFile(name) {
    const view = this.#view;
    const text = this.#files.find((file) => file.name === name)?.text ?? "";
    if (name !== this.currentFile) {
      this.#savedStates.set(this.currentFile, view.state);
      this.currentFile = name;
      view.setState(this.#savedStates.get(name) ?? this.#createState(text));
      view.dispatch({ scrollIntoView: true });
    }
    const { doc } = view.state;
    if (doc.toString() !== text)
      view.dispatch({
        changes: { from: 0, to: doc.length, insert: text },
        annotations: [skipReport.of(true), isolateHistory.of("full")],
      });
    this.#showTabs();
    if (this.#tested.files !== this.#files) showTestStatus(null);
    element("code").ariaBusy = "true";
    this.#checker.check(this.#files, name);
  }

  /** Gives the current file a new name, under which it keeps its undo history. @param {string} name */
  renameFile(name) {
    const oldName = this.currentFile;
    this.#savedStates.delete(oldName);
    this.currentFile = name;
    this.#files = this.#files.map((file) => (file.name === oldName ? { ...file, name } : file));
    this.#onEdit(this.#files);
  }

  /**
   * Shows the results of the tests until the next edit, and goes to the first failure.
   * @param {TextFile[]} files The version of the files that was tested. The results of an older one are ignored.
   * @param {TestResults} results
   */
  showTestResults(files, results) {
    if (files !== this.#files) return;
    this.#tested = { files, problems: results.failures };
    showTestStatus(results);
    if (results.failures.length > 0) this.#goTo(results.failures[0].location);
    this.#showProblems();
  }

  focus() {
    this.#view.focus();
  }

  /** Formats the current file. Throws if the file has a syntax error. */
  async format() {
    const files = this.#files;
    const edits = await this.#engine.request("format", this.#requestAt(0));
    this.#applyEdits(edits, files);
  }

  /** @param {string} text */
  #createState(text) {
    return EditorState.create({ doc: text, extensions: this.#extensions });
  }

  /** Builds a request about an offset in the current file. @param {number} offset @returns {CursorRequest} */
  #requestAt(offset) {
    return { files: this.#files, file: this.currentFile, position: positionOf(this.#view.state.doc, offset) };
  }

  /** @param {Map<string, EditorState>} changedStates The new state of each edited file, by name. */
  #reportEdit(changedStates) {
    const files = this.#files.map(({ name, text }) => ({
      name,
      text: changedStates.get(name)?.doc.toString().toWellFormed() ?? text,
    }));
    this.#onEdit(files);
  }

  /**
   * Applies edits from the engine to any of the files, unless the files have changed in the meantime.
   * @param {TextEdit[]} edits
   * @param {TextFile[]} files The version of the files for which the edits were computed.
   */
  #applyEdits(edits, files) {
    if (files !== this.#files || edits.length === 0) return;
    const changedStates = new Map();
    for (const { name, text } of files) {
      const fileEdits = edits.filter(({ location }) => location.file === name);
      if (fileEdits.length === 0) continue;
      const isShown = name === this.currentFile;
      const state = isShown ? this.#view.state : this.#createState(text);
      const changes = fileEdits.map((edit) => ({
        ...spanOf(state.doc, edit.location.range),
        insert: edit.text,
      }));
      const transaction = state.update({ changes, annotations: skipReport.of(true) });
      if (isShown) this.#view.dispatch(transaction);
      changedStates.set(name, transaction.state);
    }
    this.#reportEdit(changedStates);
    this.focus();
  }

  /** @param {number} offset */
  async #goToDefinition(offset) {
    const location = await this.#engine.request("define", this.#requestAt(offset)).catch(() => null);
    if (location) this.#goTo(location);
  }

  /**
   * Selects a location. One in the standard library is ignored, because it has no tab.
   * @param {Location} location
   */
  #goTo({ file, range }) {
    if (!this.#files.some(({ name }) => name === file)) return;
    if (file !== this.currentFile) this.showFile(file);
    const { from, to } = spanOf(this.#view.state.doc, range);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.focus();
  }

  /** @param {CheckResult} result */
  #showHighlights({ highlights }) {
    const marks = [];
    for (const { range, style } of highlights) {
      const { from, to } = spanOf(this.#view.state.doc, range);
      // CodeMirror refuses an empty mark.
      if (from < to) marks.push(Decoration.mark({ class: style }).range(from, to));
    }
    this.#view.dispatch({ effects: setHighlights.of(Decoration.set(marks, true)) });
  }

  /** Underlines the problems of the current file, and lists those of all files. */
  #showProblems() {
    const { state } = this.#view;
    const checkedFiles = this.#files;
    const [problems, failures] = [this.#checked, this.#tested].map((findings) =>
      findings.files === checkedFiles ? findings.problems : [],
    );
    const inCurrentFile = [...problems, ...failures].filter(
      ({ location }) => location.file === this.currentFile,
    );
    const diagnostics = inCurrentFile.map(({ location, is_error, message }) => ({
      ...spanOf(state.doc, location.range),
      severity: /** @type {"error" | "warning"} */ (is_error ? "error" : "warning"),
      message,
      renderMessage: () => make("span", {}, ...withInlineCode(message)),
    }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    showProblems(problems, failures, {
      goTo: (location) => this.#goTo(location),
      applyFix: ({ changes }) => this.#applyEdits(changes, checkedFiles),
    });
  }

  /** Shows a tab for each file, and marks the current one. The tabs are rebuilt only if the names have changed. */
  #showTabs() {
    const tabBar = element("files");
    const names = this.#files.map(({ name }) => name);
    const shownNames = [...tabBar.children].map((tab) => tab.textContent);
    if (names.join("\n") !== shownNames.join("\n")) {
      const tabs = names.map((name, index) => {
        const title = index === 0 ? "The colony starts in this file" : "";
        return make("button", { title, onclick: () => this.showFile(name) }, name);
      });
      tabBar.replaceChildren(...tabs);
    }
    for (const tab of tabBar.children) {
      const isCurrent = tab.textContent === this.currentFile;
      if (isCurrent && tab.ariaCurrent !== "true")
        tab.scrollIntoView({ block: "nearest", inline: "nearest" });
      tab.ariaCurrent = String(isCurrent);
    }
  }
}
