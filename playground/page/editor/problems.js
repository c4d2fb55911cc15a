// The list of errors, warnings and failed tests under the editor, and their counts in the status bar.

/** @import { Fix, Location, Problem, TestResults } from "../protocol.js" */
/**
 * @typedef {object} ProblemActions
 * @property {(location: Location) => void} goTo Called when the user clicks a location.
 * @property {(fix: Fix) => void} applyFix Called when the user clicks the button of a fix.
 */
import { counted, element, make, setText, withInlineCode } from "../dom.js";

const MAX_LISTED = 100;

/**
 * Lists the errors, then the failed tests, and then the warnings.
 * @param {Problem[]} problems
 * @param {Problem[]} failures
 * @param {ProblemActions} actions
 */
export function showProblems(problems, failures, actions) {
  const errors = problems.filter(({ is_error }) => is_error);
  const warnings = problems.filter(({ is_error }) => !is_error);
  const listed = [...errors, ...failures, ...warnings].slice(0, MAX_LISTED);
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

/** Shows how many tests have passed or failed, or nothing. @param {TestResults | null} results */
export function showTestStatus(results) {
  const status = element("test-status");
  if (!results) return setText(status, "");
  const failed = results.failures.length;
  const all = counted(results.passed + failed, "test");
  setText(status, failed > 0 ? `${failed} of ${all} failed` : `${all} passed`);
  status.className = failed > 0 ? "error" : "ok";
}

/** @param {Problem} problem @param {ProblemActions} actions */
function renderProblem({ location, is_error, message, related, fixes, details }, { goTo, applyFix }) {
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
  if (details) item.append(make("pre", {}, details));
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
