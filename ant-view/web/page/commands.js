// Binds commands to their buttons and keys, and lists them in the help.

/**
 * @typedef {object} Command
 * @property {string} keys Values of `KeyboardEvent.key`, separated by spaces.
 * @property {string} help
 * @property {(event: KeyboardEvent | MouseEvent, key: number) => unknown} run `key` indexes `keys`.
 * @property {boolean} [needsSources] Whether the command is left out when there are no sources.
 * @property {string} [buttons] The id of a button for each key, in the same order.
 */
import { element, make } from "./dom.js";

const SYMBOLS = new Map([
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["Escape", "Esc"],
]);

/** The keys that a control uses itself while it has the focus. @type {[string, RegExp][]} */
const CONTROL_KEYS = [
  ["[type=text], [type=number]", /^(?!Space$|Escape$)/],
  // Typing in a dropdown chooses the option that starts with those letters.
  ["select", /^(?!Escape$)/],
  ["button, summary, [type=checkbox]", /^(Space|Enter)$/],
];

/** @param {Record<string, Command[]>} groups @param {boolean} hasSources */
export function bindCommands(groups, hasSources) {
  /** @param {Command} command */
  const applies = ({ needsSources }) => hasSources || !needsSources;
  const commands = Object.values(groups).flat().filter(applies);
  for (const { buttons, run } of commands) {
    buttons?.split(" ").forEach((id, index) => (element(id).onclick = (event) => run(event, index)));
  }
  element("key-list").replaceChildren(
    ...Object.entries(groups).map(([title, group]) => helpSection(title, group.filter(applies))),
  );

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // On most keyboards + needs Shift, and = is the same key without it.
    const key = { " ": "Space", "=": "+" }[event.key] ?? event.key;
    if (CONTROL_KEYS.some(([control, keys]) => document.activeElement?.matches(control) && keys.test(key)))
      return;
    if (key === "Escape" && element("keys").matches(":popover-open")) return;
    for (const { keys, run } of commands) {
      const index = keys.toLowerCase().split(" ").indexOf(key.toLowerCase());
      if (index < 0) continue;
      event.preventDefault();
      run(event, index);
    }
  });
  blurAfterPointerUse();
}

/** @type {(title: string, commands: Command[]) => HTMLElement} */
function helpSection(title, commands) {
  const rows = commands.flatMap(({ keys, help }) => [
    make("dt", {}, ...keys.split(" ").map((key) => make("kbd", {}, SYMBOLS.get(key) ?? key))),
    make("dd", {}, help),
  ]);
  return make("section", {}, make("h3", {}, title), make("dl", {}, ...rows));
}

/**
 * Takes the focus from a control after it is used with a pointer, so that Space plays the match. A control that is
 * used with the keyboard keeps the focus.
 */
function blurAfterPointerUse() {
  let pointing = false;
  document.addEventListener("pointerdown", () => (pointing = true), { capture: true });
  document.addEventListener("keydown", () => (pointing = false), { capture: true });
  /** @param {string} controls */
  const release = (controls) => () => {
    const control = document.activeElement;
    if (pointing && control instanceof HTMLElement && control.matches(controls)) control.blur();
  };
  document.addEventListener("change", release("select"));
  document.addEventListener("click", release(":not(select, [type=text], [type=number])"));
}
