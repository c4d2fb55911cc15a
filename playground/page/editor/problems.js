// The list of errors and warnings under the editor.

/** @import { Fix, Location, Problem } from "../protocol.js" */
import { counted, element, make, setText, withCode } from "../dom.js";

const MAX_LISTED = 100;

/** @param {Location} location */
const spell = ({ file, range }) => `${file}:${range.start.line + 1}`;

/** @param {Problem[]} problems @param {{ reveal: (location: Location) => void, mend: (fix: Fix) => void }} host */
export function listProblems(problems, { reveal, mend }) {
  /** @param {Location} location */
  const link = (location) =>
    make("button", { className: "place", onclick: () => reveal(location) }, spell(location));
  const errors = problems.filter(({ is_error }) => is_error);
  const warnings = problems.filter(({ is_error }) => !is_error);
  const rows = [...errors, ...warnings]
    .slice(0, MAX_LISTED)
    .map(({ location, is_error, message, related, fixes }) => {
      const [headline, ...notes] = message.split("\n");
      return make(
        "li",
        { className: is_error ? "error" : "warning" },
        make("p", {}, link(location), " ", ...withCode(headline)),
        ...related.map(([place, label]) =>
          make("p", { className: "note" }, link(place), " ", ...withCode(label)),
        ),
        ...notes
          .filter((note) => !fixes.some(({ title }) => note === `help: ${title}`))
          .map((note) => make("p", { className: "note" }, ...withCode(note))),
        ...fixes.map((fix) =>
          make("button", { className: "fix", onclick: () => mend(fix) }, "Fix: ", ...withCode(fix.title)),
        ),
      );
    });
  element("problems").replaceChildren(...rows);
  const counts = [
    errors.length > 0 && counted(errors.length, "error"),
    warnings.length > 0 && counted(warnings.length, "warning"),
  ];
  setText(element("verdict"), counts.filter(Boolean).join(", ") || "No problems");
  element("verdict").className = errors.length > 0 ? "error" : warnings.length > 0 ? "warning" : "sound";
}
