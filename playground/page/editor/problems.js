// The list of errors and warnings under the editor, and their count in the status bar.

/** @import { Fix, Location, Problem } from "../protocol.js" */
/**
 * @typedef {object} ProblemActions
 * @property {(location: Location) => void} goTo Called when the user clicks a location.
 * @property {(fix: Fix) => void} applyFix Called when the user clicks the button of a fix.
 */
import { counted, element, make, setText, withInlineCode } from "../dom.js";

const MAX_LISTED = 100;

/** Lists the problems, with the errors first. @param {Problem[]} problems @param {ProblemActions} actions */
export function showProblems(problems, actions) {
  const errors = problems.filter(({ is_error }) => is_error);
  const warnings = problems.filter(({ is_error }) => !is_error);
  const listed = [...errors, ...warnings].slice(0, MAX_LISTED);
  element("problems").replaceChildren(...listed.map((problem) => renderProblem(problem, actions)));

  const counts = [];
  if (errors.length > 0) counts.push(counted(errors.length, "error"));
  if (warnings.length > 0) counts.push(counted(warnings.length, "warning"));
  const status = element("check-status");
  setText(status, counts.join(", ") || "No problems");
  if (errors.length > 0) status.className = "error";
  else if (warnings.length > 0) status.className = "warning";
  else status.className = "ok";
}

/** @param {Problem} problem @param {ProblemActions} actions */
function renderProblem({ location, is_error, message, related, fixes }, { goTo, applyFix }) {
  /** @param {Location} target */
  function linkTo(target) {
    const label = `${target.file}:${target.range.start.line + 1}`;
    return make("button", { className: "location", onclick: () => goTo(target) }, label);
  }

  const [headline, ...notes] = message.split("\n");
  const item = make("li", { className: is_error ? "error" : "warning" });
  item.append(make("p", {}, linkTo(location), " ", ...withInlineCode(headline)));
  for (const [target, label] of related)
    item.append(make("p", { className: "note" }, linkTo(target), " ", ...withInlineCode(label)));
  for (const note of notes) {
    const repeatsFix = fixes.some(({ title }) => note === `help: ${title}`);
    if (!repeatsFix) item.append(make("p", { className: "note" }, ...withInlineCode(note)));
  }
  for (const fix of fixes)
    item.append(
      make(
        "button",
        { className: "fix", onclick: () => applyFix(fix) },
        "Fix: ",
        ...withInlineCode(fix.title),
      ),
    );
  return item;
}
