// Ties commands to their buttons and keys, and lists them in the help.

/**
 * @typedef {object} Command
 * @property {string} keys Values of `KeyboardEvent.key`, separated by spaces.
 * @property {string} help
 * @property {(event: KeyboardEvent | MouseEvent) => unknown} run
 * @property {string} [button] The id of a button that does the same.
 */
import { element, fillDefinitions } from "./dom.js";

const SYMBOLS = new Map([
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
]);

/** @param {Command[]} commands */
export function bind(commands) {
  for (const { button, run } of commands) if (button) element(button).onclick = run;
  /** @param {string} keys */
  const shown = (keys) => SYMBOLS.get(keys) ?? keys.split(" ")[0];
  fillDefinitions(
    element("key-list"),
    commands.map(({ keys, help }) => [shown(keys), help]),
  );

  document.onkeydown = (event) => {
    const typing = event.target instanceof Element && event.target.matches("select, input[type=number]");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    // Space still presses a control that was reached with the Tab key.
    if (key === "space" && document.activeElement?.matches("button, input")) return;
    const command = commands.find(({ keys }) => keys.toLowerCase().split(" ").includes(key));
    if (!command || (key === "escape" && element("keys").matches(":popover-open"))) return;
    event.preventDefault();
    command.run(event);
  };
  // A control that was used with the mouse gives the keys back.
  document.onchange = document.onclick = (/** @type {Event} */ event) => {
    const control = document.activeElement;
    const used =
      event.type === "change" ? "select" : "button:not(:focus-visible), [type=checkbox]:not(:focus-visible)";
    if (control instanceof HTMLElement && control.matches(used)) control.blur();
  };
}
