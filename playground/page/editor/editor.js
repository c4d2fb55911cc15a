// The files of one colony in CodeMirror, each with its own history. The engine knows the language, and this does not.

/** @import { Engine } from "../engine.js" */
/** @import { Change, Checked, Cursor, File, Location } from "../protocol.js" */
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { element, make, messageOf, setText, withCode } from "../dom.js";
import { assistance } from "./assistance.js";
import { Checker } from "./checker.js";
import { positionOf, spanOf } from "./positions.js";
import { listProblems } from "./problems.js";
import { recolour, setup } from "./setup.js";

/** Marks a change that the colony has already. */
const known = Annotation.define();

export class Editor {
  /** The name of the file on show. */
  file = "";
  /** @type {File[]} */
  #files = [];
  /** The other files, as they were left. @type {Map<string, EditorState>} */
  #states = new Map();
  #view = new EditorView({ parent: element("editor") });
  #extensions;
  #checker;
  #engine;
  #edited;

  /** @param {Engine} engine @param {(files: File[]) => void} edited It must call `update`. */
  constructor(engine, edited) {
    this.#engine = engine;
    this.#edited = edited;
    this.#checker = new Checker(engine, {
      coloured: (checked) => this.#colour(checked),
      judged: (checked) => this.#judge(checked),
      failed: (error) =>
        Object.assign(element("verdict"), { textContent: messageOf(error), className: "error" }),
    });
    this.#extensions = [
      setup,
      assistance(engine, (offset) => this.#cursorAt(offset)),
      keymap.of([{ key: "F12", run: ({ state }) => (this.#define(state.selection.main.head), true) }]),
      EditorView.domEventHandlers({
        click: (event, view) =>
          void ((event.ctrlKey || event.metaKey) && this.#define(view.posAtCoords(event, false))),
        // The page opens a dropped file, which must not be pasted as well.
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(known)))
          this.#report(new Map([[this.file, state]]));
      }),
    ];
  }

  /** Starts on another colony. @param {File[]} files */
  open(files) {
    this.#states.clear();
    this.#files = files;
    this.file = "";
    element("problems").replaceChildren();
    for (const id of ["verdict", "size"]) setText(element(id), "");
    this.show(files[0].name);
  }

  /** Takes the same colony as it is now. @param {File[]} files */
  update(files) {
    this.#files = files;
    this.show(files.some(({ name }) => name === this.file) ? this.file : files[0].name);
  }

  /** @param {string} name */
  show(name) {
    const view = this.#view;
    const insert = this.#files.find((file) => file.name === name)?.text ?? "";
    if (name !== this.file) {
      this.#states.set(this.file, view.state);
      this.file = name;
      view.setState(this.#states.get(name) ?? this.#stateOf(insert));
      view.dispatch({ scrollIntoView: true });
    }
    const { doc } = view.state;
    if (doc.toString() !== insert)
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, annotations: known.of(true) });
    this.#showTabs();
    element("code").ariaBusy = "true";
    this.#checker.check(this.#files, name);
  }

  focus() {
    this.#view.focus();
  }

  async format() {
    const files = this.#files;
    this.#apply(await this.#engine.ask("format", this.#cursorAt(0)), files);
  }

  /** @param {string} doc */
  #stateOf(doc) {
    return EditorState.create({ doc, extensions: this.#extensions });
  }

  /** @type {(offset: number) => Cursor} */
  #cursorAt(offset) {
    return { files: this.#files, file: this.file, position: positionOf(this.#view.state.doc, offset) };
  }

  /** @param {Map<string, EditorState>} changed */
  #report(changed) {
    this.#edited(
      this.#files.map(({ name, text }) => ({
        name,
        text: changed.get(name)?.doc.toString().toWellFormed() ?? text,
      })),
    );
  }

  /** Changes that were worked out for other texts are dropped. @param {Change[]} all @param {File[]} files */
  #apply(all, files) {
    if (files !== this.#files || all.length === 0) return;
    const changed = new Map();
    for (const { name, text } of files) {
      const own = all.filter(({ location }) => location.file === name);
      if (own.length === 0) continue;
      const state = name === this.file ? this.#view.state : this.#stateOf(text);
      const changes = own.map(({ location, text }) => ({
        ...spanOf(state.doc, location.range),
        insert: text,
      }));
      const transaction = state.update({ changes, annotations: known.of(true) });
      if (name === this.file) this.#view.dispatch(transaction);
      changed.set(name, transaction.state);
    }
    this.#report(changed);
    this.focus();
  }

  /** @param {number} offset */
  async #define(offset) {
    const found = await this.#engine.ask("define", this.#cursorAt(offset)).catch(() => null);
    if (found) this.#reveal(found);
  }

  /** A place in the standard library has no file here. @param {Location} location */
  #reveal({ file, range }) {
    if (!this.#files.some(({ name }) => name === file)) return;
    if (file !== this.file) this.show(file);
    const { from, to } = spanOf(this.#view.state.doc, range);
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.focus();
  }

  /** @param {Checked} checked */
  #colour({ highlights }) {
    const marks = highlights.flatMap(({ range, style }) => {
      const { from, to } = spanOf(this.#view.state.doc, range);
      return from < to ? [Decoration.mark({ class: style }).range(from, to)] : [];
    });
    this.#view.dispatch({ effects: recolour.of(Decoration.set(marks, true)) });
  }

  /** @param {Checked} checked */
  #judge({ problems, size }) {
    const [{ state }, files] = [this.#view, this.#files];
    const own = problems.filter(({ location }) => location.file === this.file);
    const diagnostics = own.map(({ location, is_error, message }) => ({
      ...spanOf(state.doc, location.range),
      severity: /** @type {"error" | "warning"} */ (is_error ? "error" : "warning"),
      message,
      renderMessage: () => make("span", {}, ...withCode(message)),
    }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    listProblems(problems, {
      reveal: (location) => this.#reveal(location),
      mend: ({ changes }) => this.#apply(changes, files),
    });
    setText(element("size"), size ?? "");
    element("code").ariaBusy = "false";
  }

  #showTabs() {
    const [list, names] = [element("files"), this.#files.map(({ name }) => name)];
    if (names.join("\n") !== [...list.children].map((tab) => tab.textContent).join("\n")) {
      const title = (/** @type {number} */ index) => (index === 0 ? "The colony starts in this file" : "");
      list.replaceChildren(
        ...names.map((name, index) =>
          make("button", { title: title(index), onclick: () => this.show(name) }, name),
        ),
      );
    }
    for (const tab of list.children) {
      if (tab.textContent === this.file && tab.ariaCurrent !== "true")
        tab.scrollIntoView({ block: "nearest", inline: "nearest" });
      tab.ariaCurrent = String(tab.textContent === this.file);
    }
  }
}
